/** Measures yarnapp beside the other ways of starting a process on YARN. */
package io.yarnapp.bench;
