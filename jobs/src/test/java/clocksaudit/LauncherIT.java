package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, as users get it: in the archive, and in a checkout. */
class LauncherIT {
  private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  @TempDir static Path install;
  private static Path launcher;

  @TempDir Path folder;
  @TempDir Path scratch;

  @BeforeAll
  static void unpack() throws Exception {
    Path place = Files.createDirectory(install.resolve("my tools"));
    Spawned.start(
            place,
            Map.of(),
            "tar",
            "xzf",
            CHECKOUT.resolve("jobs/target/clocks-audit-" + Job.VERSION + ".tar.gz"))
        .finish()
        .assertStatus(0);
    assertThat(place.toFile().list()).containsExactly("clocks-audit-" + Job.VERSION);
    Spawned.start(place, Map.of(), "chmod", "-R", "a-w", ".").finish().assertStatus(0);
    launcher =
        Files.createSymbolicLink(
            install.resolve("audit"),
            Path.of("my tools/clocks-audit-" + Job.VERSION + "/bin/clocks-audit"));
  }

  private Spawned start(Object... args) throws IOException {
    return Spawned.start(
        folder,
        Map.of("TMPDIR", scratch.toString(), "JAVA_HOME", System.getProperty("java.home")),
        launcher,
        Cli.words(args));
  }

  @Test
  void theFullAuditPassesQuietlyInOneGibibyte() throws Exception {
    Cli run = start("run", "--conf", "spark.driver.memory=1g").finish().assertStatus(0);
    assertThat(run.out()).startsWith("PASSED  All 262,144 states");
    assertThat(run.err().lines()).allMatch(line -> line.contains("%, "));
    assertThat(folder.resolve("reports").toFile().list())
        .singleElement()
        .asString()
        .startsWith("clocks-2");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void solvePassesItsOwnAudit() throws Exception {
    assertThat(
            start(
                    "run",
                    "--stream",
                    "--notation=steps",
                    "--time-limit",
                    30,
                    "--",
                    launcher,
                    "solve",
                    "--notation=steps")
                .finish()
                .assertStatus(0)
                .out())
        .contains("384fef53eb14612e");
  }

  @Test
  void aPuzzlesNameIsNoPath() throws Exception {
    Files.writeString(
        scratch.resolve("p.toml"),
        Files.readString(Path.of(Cli.ROW)).replace("\"row\"", "'../../up: $HOME'"));
    start("run", "--puzzle", scratch.resolve("p.toml")).finish().assertStatus(0);
    assertThat(folder.resolve("reports").toFile().list())
        .singleElement()
        .asString()
        .startsWith("up-HOME-2");
  }

  @Test
  void theHeapComesFromTheDriverMemorySetting() throws Exception {
    start("run", "--puzzle", "lights-out-5x6", "--conf=spark.driver.memory=1g")
        .finish()
        .assertRefused(2, "spark.driver.memory=5g");
    start("run", "--conf", "spark.driver.memory=lots").finish().assertRefused(2, "6g");
  }

  @Test
  void aMillionMismatchesAreStoredFromASmallHeap() throws Exception {
    Files.writeString(
        scratch.resolve("p.toml"),
        "name='row'\nrows=1\ncolumns=20\nfaces=[0,1]\nmoves="
            + IntStream.rangeClosed(1, 20).mapToObj(List::of).toList());
    String firstMoveOnly = "{ for (i = 1; i < 20 && !$i; i++); print i }";
    start(
            "run",
            "--conf",
            "spark.driver.memory=520m",
            "--puzzle",
            scratch.resolve("p.toml"),
            "--output",
            "report",
            "--stream",
            "--",
            "awk",
            firstMoveOnly)
        .finish()
        .assertStatus(1);
    assertThat(
            DuckDb.query(
                folder.resolve("report"),
                "select count(*), count(distinct state) from {mismatches}"))
        .containsExactly("1048556|1048556");
    assertThat(Files.size(folder.resolve("report/report.html"))).isLessThan(1 << 20);
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(strings = {"INT", "TERM"})
  void aLocalRunListensOnLoopbackAndASignalLeavesNothing(String signal) throws Exception {
    Path pids = Files.createFile(folder.resolve("pids"));
    String code =
        "case $state in ?' 1 1 1 0'*) (setsid sleep 600 & echo $! >> pids); echo $$ >> pids; sleep 600 ;; *1) exit 1 ;; esac";
    Files.writeString(folder.resolve("wrapper.sh"), "sh \"$@\" > answer");
    // A shell ignores SIGINT in its background jobs, and a test run may be one of those.
    try (Spawned run =
        Spawned.start(
            folder,
            Map.of("TMPDIR", scratch.toString()),
            "env",
            "--default-signal=INT",
            launcher,
            "run",
            "--conf",
            "spark.ui.enabled=true",
            "--conf",
            "spark.ui.port=0",
            "--time-limit",
            600,
            "--writes",
            "answer",
            "--puzzle",
            Cli.ROW,
            "--",
            "sh",
            "wrapper.sh",
            Cli.ROW_SOLVER,
            code)) {
      run.await(() -> Files.readAllLines(pids).size() >= 2);
      assertThat(listeningAddresses(run.process().pid()))
          .isNotEmpty()
          .allMatch(address -> address.endsWith("0100007F"));
      Spawned.start(folder, Map.of(), "sh", "-c", "kill -" + signal + " " + run.process().pid())
          .finish()
          .assertStatus(0);
      run.finish().assertRefused(signal.equals("INT") ? 130 : 143, "stopped");
    }
    assertThat(Files.readAllLines(pids))
        .noneMatch(pid -> Files.exists(Path.of("/proc", pid, "exe")));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("pids", "wrapper.sh");
    assertThat(scratch).isEmptyDirectory();
  }

  /** In the kernel's hexadecimal, where 127.0.0.1 is 0100007F. */
  private List<String> listeningAddresses(long pid) throws Exception {
    String files =
        Spawned.start(folder, Map.of(), "ls", "-l", "/proc/" + pid + "/fd").finish().out();
    String tables =
        Spawned.start(folder, Map.of(), "cat", "/proc/net/tcp", "/proc/net/tcp6").finish().out();
    return tables
        .lines()
        .map(line -> line.strip().split("\\s+"))
        .filter(fields -> fields[3].equals("0A") && files.contains("socket:[" + fields[9] + "]"))
        .map(fields -> fields[1].substring(0, fields[1].indexOf(':')))
        .toList();
  }

  @Test
  void aCheckoutIsBuiltWhenItsSourcesAreNewerAndAFailedBuildIsNoVerdict() throws Exception {
    Spawned.start(
            CHECKOUT,
            Map.of(),
            "sh",
            "-c",
            "tar cf - --exclude target pom.xml .mvn bin conf common jobs | tar xf - -C \"$0\"",
            folder)
        .finish()
        .assertStatus(0);
    // A stand-in for Maven, which hands over the jars that are already built.
    Path maven =
        Files.writeString(
            scratch.resolve("mvn"),
            "#!/bin/sh\necho built >> builds; [ ! -f broken ] && mkdir -p jobs/target && cp '%1$s/clocks-audit.jar' jobs/target && ln -s '%1$s/lib' jobs/target"
                .formatted(CHECKOUT.resolve("jobs/target")));
    assertThat(maven.toFile().setExecutable(true)).isTrue();
    Callable<Cli> version =
        () ->
            Spawned.start(
                    scratch,
                    Map.of("PATH", scratch + ":" + System.getenv("PATH")),
                    folder.resolve("bin/clocks-audit"),
                    "--version")
                .finish();
    version.call().assertStatus(0);
    assertThat(version.call().assertStatus(0).err()).isEmpty();
    assertThat(folder.resolve("builds")).hasContent("built");
    Files.createFile(folder.resolve("broken"));
    Files.delete(folder.resolve("conf/puzzles/merlin.toml"));
    version.call().assertRefused(3, "The build failed");
  }
}
