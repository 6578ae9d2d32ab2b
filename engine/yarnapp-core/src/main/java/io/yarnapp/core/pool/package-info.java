/**
 * Applications whose workers supervise one program after another: pools, and runs with instances.
 * Here are their folder in the store, and what their clients, masters and workers decide.
 */
package io.yarnapp.core.pool;
