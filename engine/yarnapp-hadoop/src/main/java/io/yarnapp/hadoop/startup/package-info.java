/**
 * Shortcuts that start or end yarnapp's own JVMs sooner. Each can be switched off, and falls back
 * on Hadoop's plain way where it does not fit. docs/performance.md gives what each saves.
 */
package io.yarnapp.hadoop.startup;
