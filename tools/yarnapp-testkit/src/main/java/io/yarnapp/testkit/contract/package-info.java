/**
 * What every backend must do, as JUnit 5 tests with one abstract class for each topic. A backend's
 * test extends a suite of them, such as {@link io.yarnapp.testkit.contract.BackendSuite}, and names
 * itself with a {@link io.yarnapp.testkit.contract.Subject}. Topics whose names start with {@code
 * Yarn} need a cluster; the others need no Hadoop on the class path.
 *
 * <p>A run on a cluster costs seconds, so a topic's tests often examine one run, and topics run
 * side by side. Programs must run on this machine, under Linux.
 */
package io.yarnapp.testkit.contract;
