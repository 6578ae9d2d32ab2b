/**
 * The yarnapp API. A scheduler starts at {@link io.yarnapp.Launcher}; a program implements {@link
 * io.yarnapp.YarnApplication} or has a {@code main} method.
 */
package io.yarnapp;
