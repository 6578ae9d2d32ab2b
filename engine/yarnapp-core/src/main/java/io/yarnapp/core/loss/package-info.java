/** What it means for a run that a container went away while its attempt was open. */
package io.yarnapp.core.loss;
