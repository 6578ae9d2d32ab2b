/**
 * The programs that the contract suite launches, and the {@link
 * io.yarnapp.testkit.contract.programs.Stage} that each shares with its test. They run wherever the
 * backend puts them, so they use the JDK, the API and at most the cluster's own Hadoop jars.
 */
package io.yarnapp.testkit.contract.programs;
