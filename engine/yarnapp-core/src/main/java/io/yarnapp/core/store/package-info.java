/** The file system under the run records, reduced to the atomic steps that the engine relies on. */
package io.yarnapp.core.store;
