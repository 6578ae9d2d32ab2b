/** The options that several commands take, and how values are read. */
package io.yarnapp.cli.option;
