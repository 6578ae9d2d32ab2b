/** Authentication tokens for HBase. */
package io.yarnapp.tokens.hbase;
