/**
 * The run record: its journal, the state that follows from it, and the rules for the next entry.
 * docs/record-format.md describes the files.
 */
package io.yarnapp.core.record;
