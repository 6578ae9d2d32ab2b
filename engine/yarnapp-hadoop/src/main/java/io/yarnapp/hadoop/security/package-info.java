/** Logins, delegation tokens, secrets and access lists. */
package io.yarnapp.hadoop.security;
