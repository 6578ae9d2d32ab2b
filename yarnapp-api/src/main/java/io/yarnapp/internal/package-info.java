/** What the API shares with the engine. It is no part of the API, and may change in any release. */
package io.yarnapp.internal;
