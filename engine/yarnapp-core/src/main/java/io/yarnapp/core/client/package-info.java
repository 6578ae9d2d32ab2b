/**
 * The launcher that every backend shares. A backend gives it a store, a stager and a dispatcher.
 */
package io.yarnapp.core.client;
