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

/**
 * The JobHistory server's token. A run needs none, so its end bounds no run, but the jobs that its
 * program submits do.
 */
final class HistoryToken implements TokenProvider {
  @Override
  public String name() {
    return "history";
  }

  @Override
  public void fetch(TokenRequest request) {
    Configuration conf = request.conf();
    Credentials tokens = request.tokens;
    InetSocketAddress address = address(conf).orElse(null);
    if (address != null && !request.context.refreshing) {
      // Without any token under the server's name, Job.submit would ask for one, and fail.
      Text service = SecurityUtil.buildTokenService(address);
      tokens.addToken(
          service, new Token<>(new byte[0], new byte[0], new Text("yarnapp.placeholder"), service));
    }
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
