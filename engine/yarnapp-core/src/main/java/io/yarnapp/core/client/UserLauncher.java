package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.Cleanup;
import io.yarnapp.Launcher;
import io.yarnapp.PoolSpec;
import io.yarnapp.PoolStatus;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.UploadListener;
import io.yarnapp.core.UserNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A launcher that acts for one user. It holds only the name, so a caller may keep it or drop it.
 */
final class UserLauncher implements Launcher {
  private final UserEngines engines;
  private final String user;
  private volatile boolean closed;

  UserLauncher(UserEngines engines, String user) {
    this.engines = engines;
    this.user = UserNames.checked(user);
  }

  private <T> T call(Function<Engine, T> call) {
    if (closed) {
      throw LauncherThreads.closedError();
    }
    return engines.use(user, call);
  }

  @Override
  public Launcher as(String other) {
    return new UserLauncher(engines, other);
  }

  @Override
  public Run launch(AppSpec spec, UploadListener listener) {
    return call(engine -> engine.launch(spec, listener));
  }

  @Override
  public Run rerun(String idOrKey, Map<String, String> secrets) {
    return call(engine -> engine.rerun(idOrKey, secrets));
  }

  @Override
  public Optional<Run> find(String idOrKey) {
    return call(engine -> engine.find(idOrKey));
  }

  @Override
  public boolean release(String key) {
    return call(engine -> engine.release(key));
  }

  @Override
  public List<RunStatus> list(RunFilter filter) {
    return call(engine -> engine.list(filter));
  }

  @Override
  public Cleanup clean(Duration olderThan, boolean dryRun) {
    return call(engine -> engine.clean(olderThan, dryRun));
  }

  @Override
  public void startPool(PoolSpec pool) {
    call(engine -> {
      engine.startPool(pool);
      return true;
    });
  }

  @Override
  public List<PoolStatus> pools() {
    return call(Engine::pools);
  }

  @Override
  public boolean stopPool(String name) {
    return call(engine -> engine.stopPool(name));
  }

  @Override
  public void close() {
    closed = true;
  }

  @Override
  public String toString() {
    return "the records of " + user;
  }
}
