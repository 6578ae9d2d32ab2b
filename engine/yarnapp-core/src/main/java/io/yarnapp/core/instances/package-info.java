/**
 * What follows for a whole run from the journals of its instances: their tally, their stopping and
 * its outcome.
 */
package io.yarnapp.core.instances;
