/** A user's folder of records on HDFS, and the clients of the cluster's file systems. */
package io.yarnapp.hadoop.storage;
