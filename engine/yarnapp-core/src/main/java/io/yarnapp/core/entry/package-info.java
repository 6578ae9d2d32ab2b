/**
 * The entries of a run's journal and the values in them. Only this package knows the names of their
 * fields, which docs/record-format.md lists.
 */
package io.yarnapp.core.entry;
