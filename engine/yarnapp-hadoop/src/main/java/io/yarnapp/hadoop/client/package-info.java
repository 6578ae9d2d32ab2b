/** The launcher's side of a YARN backend: checks, staging and submission. */
package io.yarnapp.hadoop.client;
