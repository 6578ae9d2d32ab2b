/** Shipping: which files a spec means, a cache of them by content, and a program's own copies. */
package io.yarnapp.core.files;
