/** The checks of {@code yarnapp doctor}. */
package io.yarnapp.hadoop.doctor;
