/**
 * A program as processes of the operating system: starting it, finding all that it started, and
 * stopping that.
 */
package io.yarnapp.core.process;
