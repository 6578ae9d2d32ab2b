/**
 * The programs that the contract suite launches. They run wherever the backend puts them, so they
 * use the JDK, the API and at most the cluster's own Hadoop jars.
 */
package io.yarnapp.testkit.contract.programs;
