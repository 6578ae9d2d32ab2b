/** The server of {@code yarnapp web}. The page itself lies beside it, in {@code page}. */
package io.yarnapp.web;
