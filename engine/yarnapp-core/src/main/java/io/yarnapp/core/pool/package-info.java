/**
 * Pools: applications whose workers supervise one run after another. Here are their folder in the
 * store, and what their clients, masters and workers decide.
 */
package io.yarnapp.core.pool;
