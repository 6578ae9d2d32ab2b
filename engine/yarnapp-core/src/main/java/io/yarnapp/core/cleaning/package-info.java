/**
 * Removes old records, keys, staging and cached files, safely beside live runs and other cleaners.
 */
package io.yarnapp.core.cleaning;
