/** Delegation tokens for Hive's metastore and for HiveServer2. */
@NullMarked
package io.yarnapp.tokens.hive;

import org.jspecify.annotations.NullMarked;
