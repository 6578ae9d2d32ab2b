/**
 * What a backend gives the client's engine: a way to stage files, and a way to offer runs to some
 * place.
 */
package io.yarnapp.core.dispatch;
