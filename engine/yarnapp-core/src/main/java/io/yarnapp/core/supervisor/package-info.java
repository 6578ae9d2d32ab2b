/** What runs beside the program in its container: the claim, the child process and its output. */
package io.yarnapp.core.supervisor;
