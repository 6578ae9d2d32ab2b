/** A program's output on its way from the node to the record. */
package io.yarnapp.core.output;
