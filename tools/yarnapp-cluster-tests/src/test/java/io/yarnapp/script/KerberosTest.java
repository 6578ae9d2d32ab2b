package io.yarnapp.script;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.harness.Shell;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.JobRunner;
import io.yarnapp.testkit.contract.programs.TokenUser;
import io.yarnapp.testkit.process.ProcessResult;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Logins and tokens on a cluster whose tickets last for seconds. The contract suite covers the
 * rest.
 */
@Tag("kerberos")
class KerberosTest {
  private static final List<String> BACKENDS = List.of("mapreduce", "native-am");
  private static final int TICKET_SECONDS = 12;
  private static TestCluster cluster;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    cluster =
        TestCluster.builder()
            .kerberos(Duration.ofSeconds(TICKET_SECONDS))
            .historyServer()
            // Only a new connection shows a ticket.
            .setting("ipc.client.connection.maxidletime", "300")
            .start();
    cluster.createHome("ann");
    cluster.createHome("bob");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static Map<String, String> succeed(Run run) throws Exception {
    Outcome outcome = run.await(Duration.ofMinutes(3));
    assertThat(outcome.state())
        .as("%s%n%s", outcome, outcome.stderrTail())
        .isEqualTo(RunState.SUCCEEDED);
    return outcome.results();
  }

  private AppSpec.Builder tokenUser(int seconds) {
    return AppSpec.builder(TokenUser.class).args(folder.toString(), "" + seconds);
  }

  private Shell shell() {
    return new Shell(
        folder,
        Map.of(
            "HADOOP_CONF_DIR",
            cluster.confDir().toString(),
            "KRB5_CONFIG",
            cluster.krb5Conf().orElseThrow().toString(),
            "KRB5CCNAME",
            "FILE:" + folder.resolve("tickets")));
  }

  @Test
  void launchersOfTwoUsersOutliveTheirTicketsAndLeaveTheLoginUserAlone() throws Exception {
    UserGroupInformation login = UserGroupInformation.getLoginUser();
    try (Launcher ann = Launcher.open("mapreduce", cluster.settings("ann"));
        Launcher bob = Launcher.open("native-am", cluster.settings("bob"))) {
      Run longer = ann.launch(tokenUser(TICKET_SECONDS + 5).build());
      // This run's end cancels its tokens, and must leave the longer one's alone.
      assertThat(succeed(ann.launch(tokenUser(0).build()))).containsEntry("owner", "ann");
      assertThat(succeed(longer)).containsEntry("owner", "ann");
      assertThat(succeed(bob.launch(tokenUser(0).build()))).containsEntry("owner", "bob");
    }
    assertThat(UserGroupInformation.getLoginUser()).isSameAs(login);
    assertThat(login.hasKerberosCredentials()).isFalse();
  }

  @Test
  void aProgramRunsAJobAndReadsAnotherFileSystemOnTokensAlone() throws Exception {
    String other = "webhdfs://" + cluster.configuration().get("dfs.namenode.http-address") + "/";
    for (String backend : BACKENDS) {
      try (Launcher launcher = Launcher.open(backend, cluster.settings("ann"))) {
        Run job = launcher.launch(AppSpec.builder(JobRunner.class).args(folder.toString()).build());
        Run reader = launcher.launch(tokenUser(0).args(other).fileSystem(other).build());

        assertThat(succeed(reader).get("tokens"))
            .isEqualTo(
                "HDFS_DELEGATION_TOKEN,MR_DELEGATION_TOKEN,RM_DELEGATION_TOKEN,WEBHDFS delegation");
        assertThat(succeed(job).get("job")).startsWith("SUCCEEDED");
      }
    }
  }

  @Test
  void theCommandLineUsesATicketCacheThatSomebodyKeepsFresh() throws Exception {
    assertThat(shell().run("yarnapp exec true").exits(125).err()).contains("kinit").hasLineCount(1);

    cluster.writeTicketCache("bob", folder.resolve("tickets"));
    TestProcess run =
        shell()
            .start(
                "yarnapp exec --backend native-am sh -c 'sleep $0; echo $USER' "
                    + (TICKET_SECONDS + 5));
    while (!run.process().waitFor(2, SECONDS)) {
      cluster.writeTicketCache("bob", folder.resolve("tickets"));
    }

    assertThat(run.finish().exits(0).out()).isEqualTo("bob\n");
  }

  @Test
  void theCommandLineActsForAnotherUserOnlyWhereTheClusterAllowsIt() throws Exception {
    String command =
        "yarnapp exec --principal \"$1\" --keytab \"$2\" --proxy-user bob $3 sh -c 'echo $USER'";
    Map<String, String> scheduler = cluster.settings();
    Map<String, String> ann = cluster.settings("ann");

    assertThat(
            shell()
                .run(command, scheduler.get(Settings.PRINCIPAL), scheduler.get(Settings.KEYTAB))
                .exits(0)
                .out())
        .isEqualTo("bob\n");
    assertThat(
            shell()
                .run(command, ann.get(Settings.PRINCIPAL), ann.get(Settings.KEYTAB))
                .exits(125)
                .err())
        .contains("not allowed to impersonate bob");
    assertThat(
            shell()
                .run(command, ann.get(Settings.PRINCIPAL), scheduler.get(Settings.KEYTAB))
                .exits(125)
                .err())
        .contains("klist -kt");
    assertThat(
            shell()
                .run(
                    command,
                    scheduler.get(Settings.PRINCIPAL),
                    scheduler.get(Settings.KEYTAB),
                    "--ship-keytab")
                .exits(125)
                .err())
        .contains("only the keys of the run's owner, bob");
  }

  @Test
  void aFileSystemThatGivesNoTokenIsARefusal() throws Exception {
    Map<String, String> settings = cluster.settings("ann");
    // Nothing listens at the timeline service's address.
    String dead = "hdfs://" + cluster.configuration().get("yarn.timeline-service.address");
    settings.put("mapreduce.job.hdfs-servers", dead);
    try (Launcher launcher = Launcher.open("native-am", settings)) {
      assertThatThrownBy(() -> launcher.launch(tokenUser(0).build()))
          .hasMessageContainingAll("cannot get a token for " + dead, "Nothing started");
    }
  }

  @Test
  void theDoctorFindsNothingWrong() throws Exception {
    Map<String, String> ann = cluster.settings("ann");
    ProcessResult doctor =
        shell()
            .run(
                "yarnapp doctor --principal \"$1\" --keytab \"$2\"",
                ann.get(Settings.PRINCIPAL),
                ann.get(Settings.KEYTAB))
            .exits(0);

    assertThat(doctor.out())
        .contains("ann@EXAMPLE.COM", "the cluster has Hadoop 3.", "forgets its applications");
  }
}
