/** The {@code mapreduce} backend: one map task, no reducers, virtual input and output. */
package io.yarnapp.mapreduce;
