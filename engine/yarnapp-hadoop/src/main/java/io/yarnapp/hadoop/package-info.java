/**
 * What both YARN backends share: the cluster's configuration, the record on HDFS, submission,
 * reports, and the supervisor's view of its container. Not an API for programs or schedulers.
 */
package io.yarnapp.hadoop;
