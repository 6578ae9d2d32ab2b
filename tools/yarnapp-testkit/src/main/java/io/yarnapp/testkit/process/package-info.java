/** Child processes of a test. */
package io.yarnapp.testkit.process;
