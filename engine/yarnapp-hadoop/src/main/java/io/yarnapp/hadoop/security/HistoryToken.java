package io.yarnapp.hadoop.security;

import io.yarnapp.core.Log;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.ClusterConf;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.v2.api.HSClientProtocol;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetDelegationTokenRequest;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.hadoop.yarn.util.Records;

/** The JobHistory server's token. A run needs none, but the jobs that its program submits do. */
final class HistoryToken {
  private HistoryToken() {}

  /** Without any token under the server's name, {@code Job.submit} would ask for one, and fail. */
  static void reserve(Configuration conf, Credentials tokens) {
    address(conf)
        .map(SecurityUtil::buildTokenService)
        .ifPresent(service ->
            tokens.addToken(
                service,
                new Token<>(new byte[0], new byte[0], new Text("yarnapp.placeholder"), service)));
  }

  static void add(Configuration conf, Credentials tokens) {
    InetSocketAddress address = address(conf).orElse(null);
    try {
      if (address != null && !ClusterConf.isDefault(conf, JHAdminConfig.MR_HISTORY_PRINCIPAL)) {
        tokens.addToken(SecurityUtil.buildTokenService(address), fetch(conf, address));
      }
    } catch (IOException e) {
      Log.recovered("The run goes without a token of the history server", e);
    }
  }

  private static Optional<InetSocketAddress> address(Configuration conf) {
    return Optional.of(conf.getTrimmed(JHAdminConfig.MR_HISTORY_ADDRESS, ""))
        .filter(address -> address.contains(":"))
        .map(NetUtils::createSocketAddr)
        .filter(address -> !address.isUnresolved());
  }

  private static Token<?> fetch(Configuration conf, InetSocketAddress address) throws IOException {
    Configuration brief = ClientTuning.impatient(conf);
    brief.setInt("ipc.client.connect.timeout", 2000);
    brief.setInt("ipc.client.rpc-timeout.ms", 5000);
    YarnRPC rpc = YarnRPC.create(brief);
    GetDelegationTokenRequest request = Records.newRecord(GetDelegationTokenRequest.class);
    // The server forgets its tokens when it restarts. A ResourceManager that then recovers the
    // application would fail on this one, and renew none of the others.
    request.setRenewer("");
    HSClientProtocol history =
        (HSClientProtocol) rpc.getProxy(HSClientProtocol.class, address, brief);
    try {
      return ConverterUtils.convertFromYarn(
          history.getDelegationToken(request).getDelegationToken(), address);
    } finally {
      rpc.stopProxy(history, brief);
    }
  }
}
