/** What a command prints, and the process that it runs in. */
package io.yarnapp.cli.console;
