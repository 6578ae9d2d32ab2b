package io.yarnapp.mapreduce;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.ContainerManagementProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainerRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersResponse;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.ipc.HadoopYarnProtoRPC;

/**
 * Hadoop's RPC for MapReduce's master, which has no other place to change how its task is started.
 * The task gets yarnapp's command, and does without the nodes' shuffle service: it has nothing to
 * shuffle, and by default there is none.
 */
public final class TaskLaunchRpc extends HadoopYarnProtoRPC {
  private static final String SHUFFLE = "mapreduce_shuffle";

  @Override
  @SuppressWarnings("rawtypes") // Hadoop's signature.
  public Object getProxy(Class protocol, InetSocketAddress address, Configuration conf) {
    Object server = super.getProxy(protocol, address, conf);
    if (protocol != ContainerManagementProtocol.class) {
      return server;
    }
    return java.lang.reflect.Proxy.newProxyInstance(
        protocol.getClassLoader(),
        new Class<?>[] {protocol, Closeable.class},
        (proxy, method, args) -> {
          try {
            return method.getName().equals("startContainers")
                ? start((ContainerManagementProtocol) server, (StartContainersRequest) args[0])
                : method.invoke(server, args);
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        });
  }

  private static StartContainersResponse start(
      ContainerManagementProtocol node, StartContainersRequest request)
      throws IOException, YarnException {
    for (StartContainerRequest container : request.getStartContainerRequests()) {
      ContainerLaunchContext launch = container.getContainerLaunchContext();
      JobCommands.adapt(launch);
      launch.getServiceData().clear();
    }
    StartContainersResponse response = node.startContainers(request);
    // The master insists on being told a port, as one integer.
    response.setAllServicesMetaData(
        Collections.singletonMap(SHUFFLE, ByteBuffer.allocate(Integer.BYTES)));
    return response;
  }
}
