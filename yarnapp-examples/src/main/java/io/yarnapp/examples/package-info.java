/** Small programs to copy from. Each has a test on {@code local} or on an embedded cluster. */
package io.yarnapp.examples;
