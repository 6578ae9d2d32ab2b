/** The {@code native-am} backend: a small ApplicationMaster that runs or places a supervisor. */
package io.yarnapp.nativeam;
