/** The launching side of shipping: which files a spec means, and a cache of them by content. */
package io.yarnapp.core.files;
