/** The main classes of the command line. */
package io.yarnapp.cli;
