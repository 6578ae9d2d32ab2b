/** Authentication tokens for HBase. */
@NullMarked
package io.yarnapp.tokens.hbase;

import org.jspecify.annotations.NullMarked;
