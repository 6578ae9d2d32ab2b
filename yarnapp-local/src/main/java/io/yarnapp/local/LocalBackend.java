package io.yarnapp.local;

import com.google.auto.service.AutoService;
import io.yarnapp.Launcher;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.files.SpecFiles;
import io.yarnapp.internal.Backends;
import io.yarnapp.internal.Settings;
import io.yarnapp.spi.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;

/**
 * Runs programs on the caller's machine, in the caller's JVM where the spec allows. Records live in
 * a temporary folder that goes with the launcher, unless {@code yarnapp.root} names another.
 */
@AutoService(Backend.class)
public final class LocalBackend implements Backend {
  static final String NAME = Backends.LOCAL;
  static final Stager STAGER =
      (spec, listener) -> SpecFiles.onThisMachine(spec, spec.isolated() || !spec.jars().isEmpty());

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Launcher open(Map<String, String> settings) {
    try {
      Path scratch = Files.createTempDirectory("yarnapp-");
      Path root =
          Settings.value(settings, Settings.ROOT)
              .map(Paths::get)
              .orElse(scratch.resolve("records"));
      LocalDispatcher dispatcher;
      try {
        dispatcher = new LocalDispatcher(scratch, root, settings);
      } catch (IOException | Refusal e) {
        Files.delete(scratch);
        throw e;
      }
      return new Engine(dispatcher.store, STAGER, dispatcher, settings);
    } catch (IOException e) {
      throw new YarnAppException("Cannot create the local backend's folder: " + Texts.cause(e), e);
    }
  }
}
