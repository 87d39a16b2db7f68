package clocksaudit.store;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A kill leaves the files as they were at that moment, so a copy made after each step stands for
 * one.
 */
@Timeout(600)
class KilledWhilePublishingTest {
  private static final String FAULT = "case $state in '1 0 0 0 0 0') echo 1; exit ;; esac";

  private static Runnable afterEachStep = () -> {};

  @TempDir Path folder;

  /**
   * The local files under another scheme. Hadoop's viewfs counts as one that renames in one step.
   */
  public static final class WatchedFiles extends RawLocalFileSystem {
    private URI uri = URI.create("file:///");

    @Override
    public void initialize(URI name, Configuration configuration) throws IOException {
      super.initialize(name, configuration);
      uri = URI.create(name.getScheme() + ":///");
    }

    @Override
    public URI getUri() {
      return uri == null ? URI.create("file:///") : uri;
    }

    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}

    @Override
    protected OutputStream createOutputStreamWithMode(
        org.apache.hadoop.fs.Path path, boolean append, FsPermission permission)
        throws IOException {
      OutputStream out = super.createOutputStreamWithMode(path, append, null);
      if (path.toString().matches(".*/(summary/.*|mismatches/.*|_FILES|_SUCCESS|publishing)")) {
        afterEachStep.run();
      }
      return out;
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      afterEachStep.run();
      return super.rename(from, to);
    }

    @Override
    public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) throws IOException {
      afterEachStep.run();
      return super.delete(path, recursive);
    }
  }

  private Cli run(String scheme, Path parent, Object... options) {
    return Cli.run(
        "run",
        "--conf=spark.hadoop.fs." + scheme + ".impl=" + WatchedFiles.class.getName(),
        "--output=" + scheme + "://" + parent.resolve("report"),
        "--sample=40",
        "--solutions",
        List.of(options),
        Cli.row("echo >> '" + folder.resolve("log") + "'; " + FAULT));
  }

  /** The lease is left out, so that the next run need not wait to see that its owner is dead. */
  private static void copy(Path from, Path to) {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(path -> !path.endsWith("owner")).toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @ParameterizedTest
  @CsvSource({"viewfs, false", "bucket, true"})
  void resumingPublishesWithoutJudgingAnythingAgain(String scheme, boolean overwrite)
      throws Exception {
    Path live = Files.createDirectory(folder.resolve("live"));
    List<String> options = overwrite ? List.of("--overwrite") : List.of();
    if (overwrite) {
      Cli.run("run", "--puzzle", "merlin", "--output", live.resolve("report")).assertStatus(0);
    }
    Path log = folder.resolve("log");
    List<Path> kills = new ArrayList<>();
    afterEachStep =
        () -> {
          if (log.toFile().length() >= 40) {
            synchronized (kills) {
              kills.add(folder.resolve("kill-" + kills.size()));
              copy(live, kills.get(kills.size() - 1));
            }
          }
        };
    try {
      run(scheme, live, options.toArray()).assertStatus(1);
    } finally {
      afterEachStep = () -> {};
    }
    List<String> findings = DuckDb.findings(live.resolve("report"));
    Files.delete(log);
    assertThat(kills).hasSizeGreaterThan(8);
    for (Path kill : kills) {
      run(scheme, kill, Cli.words(options, "--resume").toArray()).assertStatus(1);
      assertThat(log).as("%s", kill).doesNotExist();
      assertThat(DuckDb.findings(kill.resolve("report"))).isEqualTo(findings);
      try (Stream<Path> files = Files.walk(kill)) {
        assertThat(files).noneMatch(file -> file.toString().contains(".clocks-audit"));
      }
    }
  }
}
