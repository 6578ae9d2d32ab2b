package io.yarnapp.hadoop.security;

import io.yarnapp.AppSpec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;

/** What a run's containers may do, and who may do what to them. */
public final class ContainerAccess {
  private ContainerAccess() {}

  /** Returns who besides the owner may see and kill a run's containers. A space means nobody. */
  public static Map<ApplicationAccessType, String> acls(AppSpec spec) {
    Map<ApplicationAccessType, String> acls = new EnumMap<>(ApplicationAccessType.class);
    acls.put(
        ApplicationAccessType.VIEW_APP, spec.viewAcl().filter(acl -> !acl.isEmpty()).orElse(" "));
    acls.put(
        ApplicationAccessType.MODIFY_APP,
        spec.modifyAcl().filter(acl -> !acl.isEmpty()).orElse(" "));
    return acls;
  }

  /** In a master: returns its tokens and secrets for another container, without its own token. */
  public static ByteBuffer credentials(UserGroupInformation user) throws IOException {
    Credentials own = user.getCredentials();
    Credentials passed = DelegationTokens.delegable(own);
    own.getSecretKeyMap().forEach(passed::addSecretKey);
    return ByteBuffer.wrap(DelegationTokens.bytes(passed));
  }
}
