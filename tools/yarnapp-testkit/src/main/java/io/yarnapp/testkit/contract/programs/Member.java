package io.yarnapp.testkit.contract.programs;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * One of a group: listens where its peers look for it, greets them all, and reports who has greeted
 * it.
 */
public final class Member {
  private Member() {}

  /** Takes the stage. It fails in the attempts that the stage names, once it has been greeted. */
  public static void main(String[] args) throws IOException, InterruptedException {
    AppContext context = AppContext.current();
    Stage stage = Stage.enter(args);
    List<InetSocketAddress> peers =
        context.peers().stream()
            .map(peer -> URI.create("//" + peer))
            .map(peer -> new InetSocketAddress(peer.getHost(), peer.getPort()))
            .collect(toList());
    Set<Integer> greeters = new TreeSet<>();
    try (ServerSocket own = new ServerSocket()) {
      own.bind(peers.get(context.instance()));
      stage.mark("listening-" + context.attempt());
      while (stage.marks("listening-" + context.attempt()).size() < context.instances()) {
        Thread.sleep(20);
      }
      for (InetSocketAddress peer : peers) {
        try (Socket greeting = new Socket(peer.getAddress(), peer.getPort())) {
          greeting.getOutputStream().write(context.instance());
        }
      }
      while (greeters.size() < context.instances()) {
        try (Socket greeting = own.accept()) {
          greeters.add(greeting.getInputStream().read());
        }
      }
    }
    System.out.println(
        "attempt " + context.attempt() + " found " + context.checkpoint().orElse("nothing"));
    context.saveCheckpoint("that of " + context.instance());
    context.result("greeters", greeters.toString());
    stage.mark("greeted-" + context.attempt());
    while (stage.marks("greeted-" + context.attempt()).size() < context.instances()) {
      Thread.sleep(20);
    }
    if (stage.reached("fail-" + context.attempt() + "-" + context.instance())) {
      throw new IllegalStateException("told to fail");
    }
  }
}
