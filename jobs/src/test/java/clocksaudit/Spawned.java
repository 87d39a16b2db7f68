package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A command running as a process of its own. Closing ends it, and all that it started, by id. */
public record Spawned(Process process, Path out, Path err) implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 180;

  public static Spawned start(Path folder, Map<String, String> environment, Object... command)
      throws IOException {
    Path logs = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "spawned-");
    ProcessBuilder builder =
        new ProcessBuilder(Cli.words(command))
            .directory(folder.toFile())
            .redirectOutput(logs.resolve("out").toFile())
            .redirectError(logs.resolve("err").toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    return new Spawned(process, logs.resolve("out"), logs.resolve("err"));
  }

  public Cli finish() throws Exception {
    try {
      assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
          .as("ended in time; see %s", err)
          .isTrue();
      return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      close();
    }
  }

  /** Waits for something that this process brings about. */
  public void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plusSeconds(PATIENCE_SECONDS);
    while (!condition.call()) {
      assertThat(process.isAlive() && Instant.now().isBefore(deadline))
          .as("still under way; see %s", err)
          .isTrue();
      Thread.sleep(50);
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> family = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    family.forEach(ProcessHandle::destroyForcibly);
  }
}
