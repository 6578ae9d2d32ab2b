/** Delegation tokens for Hive's metastore and for HiveServer2. */
package io.yarnapp.tokens.hive;
