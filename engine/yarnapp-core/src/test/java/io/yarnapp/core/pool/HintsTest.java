package io.yarnapp.core.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Records;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HintsTest {
  @Test
  void onlyTheHintForAnAddressAndATopicIsHeard() throws Exception {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    try (Hints hints = Hints.towards(Optional.of("127.0.0.1"));
        DatagramSocket stranger = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      hints.listen("other", () -> heard.add("other"));
      hints.listen("run", () -> heard.add("run"));
      for (int length : new int[] {0, 1, 16, 17, 60_000}) {
        stranger.send(
            new DatagramPacket(new byte[length], length, Hints.socketOf(hints.address())));
      }
      hints.send(hints.address().replaceFirst(".$", "x"), "other");
      hints.send("no address", "other");

      hints.send(hints.address(), "run");

      assertThat(heard.poll(1, TimeUnit.MINUTES)).isEqualTo("run");
    }
  }

  @Test
  void aFloodOfTrueHintsCostsALookASecondAndWorkEndsTheDeafness() throws InterruptedException {
    Ticker clock = Records.simulatedClock();
    Wakeups wakeups = new Wakeups(Hints.NONE, clock);
    int looks = 0;
    for (; clock.elapsed() < 60_000; looks++) {
      wakeups.wake();
      assertThat(wakeups.await(1000)).isTrue();
    }
    assertThat(looks).isBetween(60, 80);

    long before = clock.elapsed();
    wakeups.foundWork();
    wakeups.wake();
    wakeups.await(1000);
    assertThat(clock.elapsed()).isEqualTo(before);
  }
}
