package io.yarnapp.hadoop.security;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.api.protocolrecords.GetDelegationTokenRequest;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.ConverterUtils;

/** The token with which a program submits jobs, and a supervisor stops them. */
final class ResourceManagerToken implements TokenProvider {
  @Override
  public String name() {
    return "yarn";
  }

  @Override
  public void fetch(TokenRequest request) throws IOException {
    String renewer = request.context.renewer();
    Text service = ClientRMProxy.getRMDelegationTokenService(request.conf());
    Token<?> token =
        ConverterUtils.convertFromYarn(
            request.context.manager.call(rm ->
                rm.getDelegationToken(GetDelegationTokenRequest.newInstance(renewer))
                    .getRMDelegationToken()),
            service);
    request.tokens.addToken(service, token);
    request.boundByMaxDate(token, YarnConfiguration.RM_DELEGATION_TOKEN_RENEW_INTERVAL_KEY);
  }
}
