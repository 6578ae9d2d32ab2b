/**
 * What runs in the program's own JVM. It avoids lambdas and regular expressions, whose start-up
 * every program would pay for.
 */
package io.yarnapp.core.program;
