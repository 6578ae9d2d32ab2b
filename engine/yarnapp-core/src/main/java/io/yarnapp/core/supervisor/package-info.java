/**
 * What runs beside the program in its container: it claims each attempt, follows it and stores its
 * ending.
 */
package io.yarnapp.core.supervisor;
