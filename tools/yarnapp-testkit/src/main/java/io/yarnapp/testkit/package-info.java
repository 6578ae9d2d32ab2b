/**
 * A real HDFS and YARN cluster for tests, and the controls that break it. Start with {@link
 * io.yarnapp.testkit.TestCluster}.
 */
package io.yarnapp.testkit;
