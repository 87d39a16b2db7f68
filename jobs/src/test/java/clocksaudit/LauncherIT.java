package clocksaudit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.job.Audit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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
            CHECKOUT.resolve("jobs/target/clocks-audit-" + Audit.VERSION + ".tar.gz"))
        .finish()
        .assertStatus(0);
    assertThat(place.toFile().list()).containsExactly("clocks-audit-" + Audit.VERSION);
    Spawned.start(place, Map.of(), "chmod", "-R", "a-w", ".").finish().assertStatus(0);
    launcher =
        Files.createSymbolicLink(
            install.resolve("audit"),
            Path.of("my tools/clocks-audit-" + Audit.VERSION + "/bin/clocks-audit"));
  }

  private Map<String, String> environment() {
    return Map.of(
        "TMPDIR",
        scratch.toString(),
        "JAVA_HOME",
        System.getProperty("java.home"),
        "XDG_CACHE_HOME",
        install.resolve("cache").toString());
  }

  /** Runs a script in which $0 is the launcher. */
  private Cli shell(String script) throws Exception {
    Files.writeString(folder.resolve("script.sh"), script);
    return Spawned.start(folder, environment(), "sh", "-c", ". ./script.sh", launcher).finish();
  }

  @Test
  void theLocaleAndTheUmaskChangeNoVerdictAndTheUmaskHolds() throws Exception {
    String script =
        """
        export LC_ALL=C; umask 077; mkdir übung; cd übung; cp '%s' lösung.sh
        "$0" run --puzzle '%s' --sample 20 --output résultat -- sh lösung.sh && ls résultat && find résultat -perm -004
        cd ..; rm -r übung
        """;
    assertThat(shell(script.formatted(Cli.ROW_SOLVER, Cli.ROW)).assertStatus(0).out())
        .startsWith("PASSED (SAMPLE)  All 20 boards")
        .contains("übung/résultat", "_SUCCESS")
        .endsWith("summary\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullStdoutIsNoVerdict() throws Exception {
    shell("\"$0\" show '" + CHECKOUT.resolve("jobs/src/test/reports/version-1") + "' > /dev/full")
        .assertRefused(3, "stdout");
  }

  @Test
  void aDamagedOrUnwritableStartUpArchiveCostsOnlyTime() throws Exception {
    String script =
        """
        run() { "$0" run --puzzle merlin | head -n 1; }
        run; cp -R "$XDG_CACHE_HOME" cache; export XDG_CACHE_HOME="$PWD/cache"
        for file in cache/*/*/*.jsa; do
          chmod u+w "$file"; dd if=/dev/zero of="$file" bs=1000000 seek=9 count=9 conv=notrunc 2>/dev/null || exit 9
        done
        run; XDG_CACHE_HOME=/dev/null/cache; run
        """;
    Cli runs = shell(script).assertStatus(0);
    assertThat(runs.out()).isEqualTo("PASSED  All 512 states were answered correctly.\n".repeat(3));
    assertOnlyProgressOnStderr(runs);
  }

  @Test
  void theArchiveAndTheJarSayWhatTheyBundle() throws Exception {
    Path home = launcher.toRealPath().getParent().getParent();
    assertThat(home.resolve("THIRD-PARTY.txt")).content().contains("picocli", "spark-core", "BSD");
    try (ZipFile jar = new ZipFile(home.resolve("lib/clocks-audit.jar").toFile())) {
      assertThat(
              new String(
                  jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")).readAllBytes(),
                  UTF_8))
          .contains("picocli", "jmustache", "tomlj")
          .doesNotContain("spark-core");
    }
  }

  /** Any audit prints its progress if the machine is slow enough. */
  private static void assertOnlyProgressOnStderr(Cli run) {
    assertThat(run.err().lines()).allMatch(line -> line.matches(".+: \\d+%, .+ (so far|left)"));
  }

  private Spawned start(Object... args) throws IOException {
    // A master that is set for the test run applies to the launcher too.
    String master = System.getProperty("spark.master");
    List<String> words = new ArrayList<>(Cli.words(args));
    words.addAll(1, master == null ? List.of() : List.of("--master", master));
    return Spawned.start(folder, environment(), launcher, words);
  }

  @Test
  void theFullAuditPassesQuietlyInOneGibibyte() throws Exception {
    Cli run = start("run", "--conf", "spark.driver.memory=1g").finish().assertStatus(0);
    assertThat(run.out()).startsWith("PASSED  All 262,144 states");
    assertOnlyProgressOnStderr(run);
    assertThat(folder.resolve("reports").toFile().list())
        .singleElement()
        .asString()
        .startsWith("clocks-2");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void theLogHasEachPhaseAndEachRoundAndLeavesTheResultsAlone() throws Exception {
    List<String> command =
        Cli.words("env", "CLOCKS_AUDIT_LOG=info", launcher, "run", "--output=report", "--resume");
    Cli run = Spawned.start(folder, environment(), command).finish().assertStatus(0);
    assertThat(run.err())
        .containsSubsequence(
            "INFO SavedWork: Starting the audit",
            "INFO Progress: Phase ended: Certifying distances, after ",
            "INFO Rounds: Judging enumeration on 11 states in ",
            "INFO ReportBuilder: enumeration has 0 mismatches in 262,144 states",
            "INFO SavedWork: The report is in ",
            "exit status 0");
    assertThat(start("show", "report").finish().out()).isEqualTo(run.out());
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
  void withNoCompilerAndNoSandboxCommandsAndJavaStillRunAndGradeSaysWhatItNeeds() throws Exception {
    String script =
        """
        mkdir bin; for tool in bash sh env dirname readlink sed tail head ls cksum tr locale mkdir mktemp mv rm; do ln -s "$(command -v $tool)" bin; done
        PATH=$PWD/bin
        "$0" run --sample 20 --puzzle '%s' -- sh '%s' | head -n 1
        "$0" run --no-sandbox --sample 40 '%s/examples/Hasty.java'
        "$0" run --no-sandbox '%3$s/examples/clocks.c'; "$0" grade '%3$s/examples'
        """;
    Cli run = shell(script.formatted(Cli.ROW, Cli.ROW_SOLVER, CHECKOUT)).assertStatus(2);
    assertThat(run.out())
        .startsWith("PASSED (SAMPLE)  All 20 boards")
        .contains("3 of the 40 boards tried", "no: it ran with your rights");
    assertThat(run.err())
        .contains("Cannot find cc. Install a C compiler", "bubblewrap", "--no-sandbox");
  }

  @Test
  void aBubblewrapThatFailsShowsItsErrorAndTheRemedyBeforeAnythingRuns() throws Exception {
    String script =
        """
        mkdir bin; printf '#!/bin/sh\\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1' > bin/bwrap
        chmod +x bin/bwrap; PATH=$PWD/bin:$PATH
        "$0" run --sample 40 '%s/examples/Hasty.java' 2>&1; "$0" grade '%1$s/examples'
        """;
    Cli run = shell(script.formatted(CHECKOUT)).assertStatus(2);
    assertThat(run.out())
        .startsWith("clocks-audit: There is no sandbox here")
        .doesNotContain("FAILED");
    assertThat(List.of(run.out(), run.err()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "uid map: Permission denied", "Ubuntu 24.04", "In Docker", "--no-sandbox"));
  }

  @Test
  @Timeout(300)
  void nothingInTheSandboxOutlivesAKilledToolAndTheNextRunRemovesItsFiles() throws Exception {
    Tools.require("bwrap");
    Path source =
        Judges.write(
            folder.resolve("a.c"),
            "P1166",
            "({ int fork(), setsid(), pause(); if (!fork()) setsid(); pause(); })");
    try (Spawned run = start("run", "--problem", "poj-1166", "--time-limit", 600, source)) {
      Predicate<ProcessHandle> isProgram =
          process -> process.info().command().orElse("").equals("/program/solution");
      run.await(() -> run.process().descendants().filter(isProgram).count() >= 2);
      List<ProcessHandle> family = run.process().descendants().toList();
      List<String> left = ourTemporaryFolders();
      assertThat(left).hasSize(1);
      // A run that begins meanwhile must leave the folder alone.
      start("run", "--sample", 8, Cli.row("")).finish().assertStatus(0);
      assertThat(ourTemporaryFolders()).isEqualTo(left);
      run.process().destroyForcibly().waitFor();
      while (family.stream().anyMatch(process -> process.info().command().isPresent())) {
        Thread.sleep(50);
      }
    }
    start("run", "--sample", 8, Cli.row("")).finish().assertStatus(0);
    assertThat(ourTemporaryFolders()).isEmpty();
  }

  private List<String> ourTemporaryFolders() {
    return List.of(scratch.toFile().list((parent, name) -> name.startsWith("clocks-audit-")));
  }

  private Cli auditClass(String code) throws Exception {
    Path classes = RowClass.compile(folder, "if (%s) { %s }".formatted(RowClass.PLANTED, code));
    // For a class, the launcher leaves the optimising compiler on, which so short a run only slows.
    Map<String, String> environment = new HashMap<>(environment());
    environment.put("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    return Spawned.start(
            folder,
            environment,
            launcher,
            "run",
            "--puzzle",
            Cli.ROW,
            "--solver",
            "mine.Row",
            "--classpath",
            classes)
        .finish();
  }

  @Test
  void aClassThatPrintsAndExitsGivesNoVerdict() throws Exception {
    Cli run = auditClass("System.out.println(42); System.exit(0);").assertStatus(3);
    assertThat(run.out()).isEmpty();
    // Spark's own shutdown hook runs beside ours, so the job may also say that Spark has stopped.
    assertThat(run.err()).contains("called System.exit").doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Runtime.getRuntime().halt(0);",
        "java.util.stream.IntStream.of(0).forEach(Runtime.getRuntime()::halt);"
      })
  void aClassThatHaltsGivesNoVerdict(String code) throws Exception {
    assertThat(auditClass(code).assertStatus(3).out()).isEmpty();
  }

  @Test
  void aThreadThatExitsAfterTheLastAnswerCannotTurnAFailureIntoStatusZero() throws Exception {
    String exitsWhenTheReportIsBegun =
        """
        new Thread(() -> {
          while (!java.util.Arrays.toString(new java.io.File("reports").listFiles()[0].list())
              .matches(".*(report-|_SUCCESS).*")) Thread.onSpinWait();
          System.exit(0);
        }).start();
        return null;
        """;
    assertThat(auditClass(exitsWhenTheReportIsBegun).status()).isIn(1, 3);
  }

  @Test
  void theToolEndsWhateverThreadsAClassHasLeft() throws Exception {
    auditClass("java.util.concurrent.Executors.newFixedThreadPool(1).execute(() -> {});")
        .assertStatus(0);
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
    start("run", "--puzzle", "lights-out-5x6", "--referee=bfs", "--conf=spark.driver.memory=1g")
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
  void aLocalRunListensOnLoopbackAndASignalLeavesNothingButTheJournal(String signal)
      throws Exception {
    Path pids = Files.createFile(folder.resolve("pids"));
    String code =
        "case $state in '0 0 0 0 0 0') (setsid sleep 600 & echo $! >> '%s'); echo $$ >> '%1$s'; sleep 600 ;; *2) exit 1 ;; esac"
            .formatted(pids);
    Files.writeString(folder.resolve("wrapper.sh"), "sh \"$@\" > answer");
    // A shell ignores SIGINT in its background jobs, and a test run may be one of those.
    try (Spawned run =
        Spawned.start(
            folder,
            environment(),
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
    assertThat(folder.toFile().list()).isSubsetOf("pids", "wrapper.sh", "reports");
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
            "tar cf - --exclude target pom.xml .mvn bin conf common programs jobs | tar xf - -C \"$0\"",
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
