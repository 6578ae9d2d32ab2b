/**
 * Finds, lists and shows runs. Nothing here can change a record, and so nothing can start a run.
 */
package io.yarnapp.core.reader;
