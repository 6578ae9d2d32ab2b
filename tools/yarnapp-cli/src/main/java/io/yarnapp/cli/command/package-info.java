/** One class for each command, and what they share. */
package io.yarnapp.cli.command;
