/** The node's side of a YARN backend: a container as a node session, and a run's program in it. */
package io.yarnapp.hadoop.container;
