package io.yarnapp.hadoop;

import io.yarnapp.core.Log;
import java.io.IOException;
import java.net.InetSocketAddress;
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

  static void add(Configuration conf, String renewer, Credentials tokens) {
    String configured = conf.getTrimmed(JHAdminConfig.MR_HISTORY_ADDRESS, "");
    if (configured.isEmpty()) {
      return;
    }
    try {
      InetSocketAddress address = NetUtils.createSocketAddr(configured);
      Text service = SecurityUtil.buildTokenService(address);
      // Without any token under this name, Job.submit would ask for one, and fail.
      tokens.addToken(
          service, new Token<>(new byte[0], new byte[0], new Text("yarnapp.placeholder"), service));
      if (!ClusterConf.isDefault(conf, JHAdminConfig.MR_HISTORY_PRINCIPAL)) {
        tokens.addToken(service, fetch(conf, address, renewer));
      }
    } catch (IOException | IllegalArgumentException e) {
      Log.recovered("The run goes without a token of the history server", e);
    }
  }

  private static Token<?> fetch(Configuration conf, InetSocketAddress address, String renewer)
      throws IOException {
    Configuration brief = Tuning.impatient(conf);
    brief.setInt("ipc.client.connect.timeout", 2000);
    brief.setInt("ipc.client.rpc-timeout.ms", 5000);
    YarnRPC rpc = YarnRPC.create(brief);
    GetDelegationTokenRequest request = Records.newRecord(GetDelegationTokenRequest.class);
    request.setRenewer(renewer);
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
