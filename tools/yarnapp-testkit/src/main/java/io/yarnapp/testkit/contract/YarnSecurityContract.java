package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.programs.CredentialHasher;
import io.yarnapp.testkit.contract.programs.SecretHasher;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.TokenUser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.junit.jupiter.api.Test;

/** A run belongs to its owner: its secrets, its tokens, its record and its application. */
abstract class YarnSecurityContract extends YarnContract {
  YarnSecurityContract(Subject subject) {
    super(subject);
  }

  @Test
  void onlyYarnsTokenFilesHoldASecret() throws Exception {
    String secret = "hush-" + UUID.randomUUID();
    Stage stage = newStage();
    Run run =
        launcher.launch(
            spec(SecretHasher.class, stage).args("wait").secret("secret.0", secret).build());
    awaitEvent(run, stage, SecretHasher.READY);
    Path pattern = Fixtures.write(newFolder().resolve("pattern"), secret);

    // The cluster's folder holds HDFS's blocks too, and so the record, the staging and the history.
    List<String> holders = holders(pattern);
    assertThat(holders)
        .allMatch(file -> file.matches(".*/(container_tokens|container_[^/]*\\.tokens)"));
    assertThat(holders.isEmpty()).as("only sealed copies exist").isEqualTo(subject.isPooled());
    stage.mark(Stage.RELEASED);
    Outcome outcome = awaitState(run, RunState.SUCCEEDED);
    if (!subject.isPooled()) {
      awaitFinalStatus(run.status().applicationId(), FinalApplicationStatus.SUCCEEDED);
    }

    assertThat(outcome.results())
        .containsEntry("hash", String.valueOf(Collections.singletonList(secret).hashCode()));
    assertThat(holders(pattern)).allMatch(file -> file.endsWith("tokens"));
  }

  @Test
  void credentialsReachTheProgramButNoStoredFileAndNoProxiedUser() throws Exception {
    String hush = "hush-" + UUID.randomUUID();
    String site =
        "<configuration><property><name>fs.s3a.secret.key</name><value>"
            + hush
            + "1</value></property></configuration>";
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "yarnapp.conf.files", Fixtures.write(newFolder().resolve("s3.xml"), site).toString());
    settings.put("fs.s3a.session.token", hush + 2);
    settings.put("fs.s3a.encryption.algorithm", "SSE-KMS");
    AppSpec spec =
        spec(CredentialHasher.class, newStage())
            .args(
                "fs.s3a.secret.key",
                "fs.s3a.session.token",
                "db.password",
                "PASSWORD",
                "fs.s3a.encryption.algorithm")
            .setting("db.password", hush + 3)
            .secretEnv("PASSWORD", hush + 4)
            .build();
    Run own = open(settings).launch(spec);
    settings.put("yarnapp.proxy.user", newUser());
    Run proxied = open(settings).launch(spec);

    Map<String, String> expected = new HashMap<>();
    expected.put("fs.s3a.secret.key", CredentialHasher.hash(hush + 1, hush + 1, null));
    expected.put("fs.s3a.session.token", CredentialHasher.hash(hush + 2, hush + 2, null));
    expected.put("db.password", CredentialHasher.hash(hush + 3, hush + 3, null));
    expected.put("PASSWORD", CredentialHasher.hash(null, null, hush + 4));
    expected.put("fs.s3a.encryption.algorithm", CredentialHasher.hash("SSE-KMS", "SSE-KMS", null));
    assertThat(awaitState(own, RunState.SUCCEEDED).results()).isEqualTo(expected);
    expected.put("fs.s3a.secret.key", CredentialHasher.hash(null, null, null));
    expected.put("fs.s3a.session.token", CredentialHasher.hash(null, null, null));
    assertThat(awaitState(proxied, RunState.SUCCEEDED).results()).isEqualTo(expected);
    assertThat(holders(Fixtures.write(newFolder().resolve("pattern"), hush)))
        .allMatch(file -> file.matches(".*(tokens|/container_[^/]*/(runs/\\d+/)?attempt-1/.*)"));
  }

  private static List<String> holders(Path pattern) throws IOException {
    String search =
        "grep -rlsaFf \"$0\" --exclude='*.jsa' -D skip \"$1\" /proc/[0-9]*/cmdline /proc/[0-9]*/environ";
    Process grep =
        new ProcessBuilder("sh", "-c", search, pattern.toString(), cluster().directory().toString())
            .start();
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(grep.getInputStream(), UTF_8))) {
      return lines.lines().collect(toList());
    }
  }

  @Test
  void aProxiedRunBelongsToItsOwnerAndItsProgramLacksTheMastersToken() throws Exception {
    String owner = newUser();
    Launcher proxy = open(Collections.singletonMap("yarnapp.proxy.user", owner));
    Stage stage = newStage();
    String key = stage.toString();
    Run run = proxy.launch(spec(TokenUser.class, stage).args("0").key(key).build());

    Map<String, String> results = awaitState(run, RunState.SUCCEEDED).results();
    assertThat(results).containsEntry("owner", owner);
    assertThat(results.get("tokens")).doesNotContain("YARN_AM_RM_TOKEN", "mapreduce.job");
    assertThat(launcher.find(key)).isEmpty();
    Launcher spy = open(Collections.singletonMap("yarnapp.root", "/user/" + owner + "/.yarnapp"));
    assertThatThrownBy(() -> spy.find(key)).hasMessageContaining("Permission denied");
  }

  @Test
  void oneLauncherServesEachUserApartWhoeverTheCallingThreadIs() throws Exception {
    String ann = newUser();
    String bob = newUser();
    Stage stage = newStage();
    AppSpec spec = shell("echo $USER; exec sleep 200", stage).key("same").build();

    Run ofAnn = cluster().as(bob, () -> launcher.as(ann).launch(spec));
    Run ofBob = launcher.as(bob).launch(spec);
    assertRefused(
        launcher.as("homeless"), shell("true", stage), "homeless cannot keep run records");
    eventually().until(() -> (ofAnn.stdout() + ofBob.stdout()).equals(ann + "\n" + bob + "\n"));

    assertThat(launcher.as(bob).find(ofAnn.id())).isEmpty();
    assertThat(launcher.as(ann).list(RunFilter.newest(9)))
        .extracting(RunStatus::id)
        .containsExactly(ofAnn.id());
    // Only the launcher's polling can learn of this.
    as(
        ann,
        ofAnn,
        (yarn, id) -> {
          yarn.killApplication(id);
          return "killed";
        });
    awaitState(ofAnn, RunState.CANCELLED);
    assertThat(ofBob.status().state()).isEqualTo(RunState.RUNNING);
    ofBob.cancel();
    awaitState(ofBob, RunState.CANCELLED);
    launcher.as(bob).stopPool(Subject.POOL);
  }

  @Test
  void recordsThatAnotherUserHasPutInTheWayAreNotBelieved() throws Exception {
    String root = "/tmp/forged-" + UUID.randomUUID();
    String forger = newUser();
    Map<String, String> settings = new HashMap<>(Collections.singletonMap("yarnapp.root", root));
    Launcher victim = open(settings);
    settings.put("yarnapp.proxy.user", forger);
    AppSpec spec = shell("true", newStage()).key("pay").build();
    awaitState(open(settings).launch(spec), RunState.SUCCEEDED);
    try (FileSystem hdfs = cluster().fileSystem(forger)) {
      hdfs.setPermission(new org.apache.hadoop.fs.Path(root), new FsPermission("777"));
    }

    assertRefused(victim, spec.toBuilder(), "belongs to " + forger);
  }

  @Test
  void onlyThoseInTheAclsCanSeeOrKillTheApplication() throws Exception {
    Stage stage = newStage();
    Run closed = launcher.launch(shell("sleep 200", stage).build());
    Run opened =
        launcher.launch(
            subject
                .apart(shell("sleep 200", stage), "shown")
                .viewAcl("reader,killer")
                .modifyAcl("killer")
                .build());
    eventually().until(() -> stage.starts() == 2);

    // YARN gives anybody a report, and blanks it for those who may not see the application.
    assertThat(as("reader", opened, (yarn, id) -> yarn.getApplicationReport(id).getHost()))
        .isNotEqualTo("N/A");
    assertThat(as("reader", closed, (yarn, id) -> yarn.getApplicationReport(id).getHost()))
        .isEqualTo("N/A");
    Action kill =
        (yarn, id) -> {
          yarn.killApplication(id);
          return "killed";
        };
    assertThat(as("reader", opened, kill)).contains("cannot perform operation MODIFY_APP");
    assertThat(as("killer", closed, kill)).contains("cannot perform operation MODIFY_APP");
    assertThat(as("killer", opened, kill)).isEqualTo("killed");
    awaitState(opened, RunState.CANCELLED);
    closed.cancel();
  }

  private static String as(String user, Run run, Action action) throws IOException {
    ApplicationId id = ApplicationId.fromString(run.status().applicationId());
    eventually()
        .until(
            () -> report(id.toString()).getYarnApplicationState() == YarnApplicationState.RUNNING);
    return cluster()
        .as(
            user,
            () -> {
              try (YarnClient yarn = YarnClient.createYarnClient()) {
                yarn.init(cluster().configuration());
                yarn.start();
                return action.on(yarn, id);
              } catch (YarnException refusal) {
                return String.valueOf(refusal.getMessage());
              }
            });
  }

  private static String newUser() throws IOException {
    String name = "user" + UUID.randomUUID().toString().substring(0, 8);
    cluster().createHome(name);
    return name;
  }

  private interface Action {
    String on(YarnClient yarn, ApplicationId id) throws IOException, YarnException;
  }
}
