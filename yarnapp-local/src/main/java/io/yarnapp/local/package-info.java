/** The {@code local} backend: the engine of the cluster backends, on this machine and no Hadoop. */
package io.yarnapp.local;
