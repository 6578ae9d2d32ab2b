/**
 * What both YARN backends share. This package has the cluster's configuration and what all the
 * others need of Hadoop. None is an API for programs or schedulers.
 */
package io.yarnapp.hadoop;
