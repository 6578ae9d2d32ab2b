/**
 * What clients and containers both know of YARN: its ResourceManager, its diagnostics, and how a
 * run's containers are laid out and started.
 */
package io.yarnapp.hadoop.yarn;
