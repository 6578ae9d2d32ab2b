/** The command line: one class for each command, on the public API. */
package io.yarnapp.cli;
