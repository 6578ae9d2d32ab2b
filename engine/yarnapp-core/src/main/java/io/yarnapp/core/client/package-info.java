/** The launcher that every backend shares. A backend gives it a store and a {@code Platform}. */
package io.yarnapp.core.client;
