package clocksaudit;

import static clocksaudit.DuckDb.findings;
import static clocksaudit.DuckDb.query;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.program.launch.Executable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterIT {
  /** One executor starts sooner than two, where it is not the point that there are several. */
  private static final List<String> ONE_WORKER = conf("cores.max=1");

  private static final String FAULT = "case $state in *'1 2') echo 1; exit ;; esac; ";

  @TempDir static Path home;
  private static Standalone cluster;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    cluster = new Standalone(home);
    cluster.start();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static List<String> conf(String... settings) {
    return Stream.of(settings).flatMap(setting -> Stream.of("--conf", "spark." + setting)).toList();
  }

  private Spawned submit(List<String> sparkOptions, Object... args) throws IOException {
    return cluster.submit(folder, sparkOptions, "run", "--output", report(), Cli.words(args));
  }

  /**
   * Code for the row solver that waits, on all but the edge states, until both executors have come
   * that far. An executor is the parent of the solver's host.
   */
  private String untilBothExecutorsRun() throws IOException {
    Path seen = Files.createDirectory(folder.resolve("executors"));
    return """
        executor=$(cut -d' ' -f4 /proc/$PPID/stat)
        case $state in *1*1*2*)
          touch '%s'/$executor; until [ $(ls '%1$s' | wc -l) -ge 2 ]; do sleep 0.05; done ;;
        esac
        """
        .formatted(seen);
  }

  private Path report() {
    return folder.resolve("report");
  }

  private Path local(Object... args) {
    Cli.run("run", "--output", folder.resolve("local"), Cli.words(args));
    return folder.resolve("local");
  }

  @Test
  void aClassFromTheSubmittedJarsFailsOnJustItsPlantedState() throws Exception {
    Path jar = RowClass.jar(folder, "if (" + RowClass.PLANTED + ") return null;");
    cluster
        .submit(
            folder,
            Cli.words(ONE_WORKER, "--jars", jar.toUri()),
            "run",
            "--output",
            report(),
            "--puzzle",
            Cli.ROW,
            "--solver",
            "mine.Row",
            "--slices",
            8)
        .finish()
        .assertStatus(1);
    assertThat(query(report(), "select dials, kind from {mismatches}"))
        .containsExactly("0 1 2 0 1 2|missed_solution");
    String recheck = query(report(), "select command from {simplest}").get(0);
    Spawned.start(
            folder, Map.of(), "sh", "-c", "\"$0\"/" + recheck, Path.of("../bin").toAbsolutePath())
        .finish()
        .assertStatus(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void aSessionOfTheUsersOwnAuditsWithAnySerializer(String serializer) throws Exception {
    List<String> settings =
        conf(
            "serializer=org.apache.spark.serializer." + serializer,
            "kryo.registrationRequired=true");
    cluster
        .spark()
        .checkOwnSession(folder, Cli.words("--master", cluster.url(), ONE_WORKER, settings));
  }

  @Test
  void aClassThatEndsALocalSessionDoesNotGiveStatusZero() throws Exception {
    Cli run =
        cluster.spark().ownSession(folder, List.of("--master", "local[2]"), "System.exit(0);");
    assertThat(run.assertStatus(3).err()).contains("called System.exit");
  }

  @Test
  void aPuzzleClassReachesTheWorkersAsTables() throws Exception {
    Path jar =
        RowClass.pack(folder.resolve("hanoi.jar"), Path.of("target/test-classes"), "example");
    List<String> hanoi =
        List.of("--puzzle-class", "example.Hanoi", "--solver", "example.HanoiSolver");
    submit(Cli.words(ONE_WORKER, "--jars", jar), hanoi).finish().assertStatus(0);
    assertThat(query(report(), "select digest from {summary}"))
        .isEqualTo(query(local(hanoi, "--classpath", jar), "select digest from {summary}"));
  }

  private Cli submitClass(List<String> sparkOptions, String code) throws Exception {
    Path classes = RowClass.compile(folder, "if (%s) { %s }".formatted(RowClass.PLANTED, code));
    List<String> args =
        Cli.words("--puzzle", Cli.ROW, "--solver", "mine.Row", "--classpath", classes);
    return submit(Cli.words(ONE_WORKER, sparkOptions), args).finish();
  }

  @Test
  void theDriverHearsThatAClassHasEndedAnExecutor() throws Exception {
    submitClass(List.of("--conf", "spark.task.maxFailures=1"), "System.exit(0);")
        .assertRefused(3, "On executor", "called System.exit");
  }

  @Test
  void theBoardIsNamedOnWhichAClassRunsOutOfMemoryUnderYarnsFlag() throws Exception {
    List<String> asOnYarn =
        List.of(
            "--conf",
            "spark.task.maxFailures=1",
            "--conf",
            "spark.executor.extraJavaOptions="
                + cluster.javaOptions()
                + " -XX:OnOutOfMemoryError='kill %p'");
    submitClass(asOnYarn, "length = new long[1 << 30].length;").assertStatus(1);
    assertThat(query(report(), "select dials, kind from {mismatches}"))
        .containsExactly("0 1 2 0 1 2|out_of_memory");
  }

  @Test
  void aCommandsFileThatWasNotSentGetsTheOptionThatSendsIt() throws Exception {
    Path own = Files.writeString(folder.resolve("own.sh"), "echo");
    // This path leads to each process's own working folder.
    Cli run =
        submit(ONE_WORKER, "--puzzle", Cli.ROW, "--", "sh", "/proc/self/cwd/" + own.getFileName())
            .finish();
    assertThat(run.assertStatus(3).err())
        .contains("On executor", "An executor does not have", "spark-submit --files");
  }

  @Test
  void theJarIsSmallAndHoldsNothingThatCouldClash() throws IOException {
    try (ZipFile jar = new ZipFile("target/clocks-audit.jar")) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .allMatch(name -> name.startsWith("clocksaudit/") || name.startsWith("META-INF/"));
    }
    assertThat(Files.size(Path.of("target/clocks-audit.jar"))).isLessThan(5 << 20);
  }

  @Test
  void theUsersSlicesAreTheTasksOfOneNamedJobAndMatchLocalMode() throws Exception {
    Path events = Files.createDirectory(folder.resolve("events"));
    List<String> logging =
        conf(
            "eventLog.enabled=true",
            "eventLog.dir=" + events,
            "eventLog.compress=false",
            "eventLog.rolling.enabled=false");
    submit(logging, "--slices", 64).finish().assertStatus(0);
    assertThat(findings(report())).isEqualTo(findings(local()));
    String log =
        Files.readString(
            events.toFile().listFiles((parent, name) -> name.startsWith("app"))[0].toPath());
    assertThat(log.lines().filter(event -> event.contains("SparkListenerJobStart")))
        .hasSizeBetween(4, 6);
    assertThat(log)
        .contains(
            "\"Stage Name\":\"Certifying distances\"",
            "\"App Name\":\"clocks-audit: enumeration on clocks\"",
            "Judging enumeration on 262,133 states in 64 slices\",\"Number of Tasks\":64",
            "\"Name\":\"states judged\"",
            "KryoSerializer");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void dynamicAllocationGrowsFromNoExecutorsToItsMaximum() throws Exception {
    List<String> dynamic =
        conf(
            "executor.cores=1",
            "dynamicAllocation.enabled=true",
            "dynamicAllocation.initialExecutors=0",
            "dynamicAllocation.maxExecutors=2");
    submit(dynamic, "--time-limit", 600, "--sample", 200, Cli.row(untilBothExecutorsRun()))
        .finish()
        .assertStatus(0);
    assertThat(query(report(), "select count(distinct executor) from {slices}"))
        .containsExactly("2");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void speculationFinishesTheSliceOfAStoppedExecutorAndCountsItOnce() throws Exception {
    Path stopped = folder.resolve("stopped");
    String stopsOneExecutor =
        untilBothExecutorsRun()
            + "case $state in *1*1*2*) mkdir '%s' 2>/dev/null && touch '%1$s'/$executor && kill -STOP $executor ;; esac; "
                .formatted(stopped)
            + FAULT;
    // Spark would otherwise give up on the executor after two minutes.
    List<String> speculation = conf("speculation=true", "network.timeout=1h");
    try {
      Cli run =
          submit(speculation, "--time-limit", 600, "--solutions", Cli.row(stopsOneExecutor))
              .finish();
      assertThat(run.assertStatus(1).err()).doesNotContain("RpcTimeoutException");
      assertThat(stopped).isNotEmptyDirectory();
    } finally {
      Stream.of(requireNonNullElse(stopped.toFile().list(), new String[0]))
          .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
          .forEach(ProcessHandle::destroyForcibly);
    }
    assertEachStateCountsOnce();
  }

  private void assertEachStateCountsOnce() throws Exception {
    assertThat(findings(report())).isEqualTo(findings(local(Cli.row(FAULT))));
    assertThat(
            query(
                report(),
                "select count(*), count(distinct state), (select count(*) from {mismatches}), (select sum(states) from {slices}) from {solutions}"))
        .containsExactly("729|729|81|729");
  }

  @Test
  void aSourceReachesTheWorkersByItself() throws Exception {
    Path source = Path.of("../examples/Hasty.java").toAbsolutePath();
    submit(ONE_WORKER, "--sample", 100, source).finish().assertStatus(1);
    assertThat(findings(report())).isEqualTo(findings(local("--sample", 100, source)));
  }

  @Test
  void aSupervisedDriverThatExitsWithZeroRunsOnceAndShowGivesItsVerdict() throws Exception {
    List<String> options =
        List.of(
            "--deploy-mode",
            "cluster",
            "--supervise",
            "--conf",
            "spark.cores.max=1",
            "--conf",
            "spark.standalone.submit.waitAppCompletion=true");
    // A command's finished audit is never reused, so each start of the driver would run it again.
    Path log = folder.resolve("log");
    List<String> solver = Cli.row("echo >> '%s'; %s".formatted(log, FAULT));
    submit(options, "--resume", "--overwrite", "--exit-zero", solver).finish().assertStatus(0);
    assertThat(log).hasSize(729);
    assertThat(cluster.submit(folder, List.of(), "show", report()).finish().assertStatus(1).out())
        .contains("81 of 729 boards");
  }

  @Test
  void anExecutorKilledInMidSliceLosesAndDoublesNoMismatch() throws Exception {
    String killOnce =
        "[ \"$state\" = '1 1 0 0 0 0' ] && mkdir '"
            + folder.resolve("killed")
            + "' 2>/dev/null && kill -9 $(cut -d' ' -f4 /proc/$PPID/stat); ";
    submit(List.of(), "--slices", 4, "--solutions", Cli.row(FAULT + killOnce))
        .finish()
        .assertStatus(1);
    assertThat(folder.resolve("killed")).exists();
    assertEachStateCountsOnce();
  }

  @Test
  void aKilledDriverLeavesTheEarlierReportAndTheNextRunWorks() throws Exception {
    Files.move(local("--puzzle", "merlin"), report());
    List<String> earlier = findings(report());
    Path reached = folder.resolve("reached");
    try (Spawned driver =
        submit(
            ONE_WORKER,
            "--overwrite",
            "--time-limit",
            600,
            Cli.row(
                FAULT
                    + "[ \"$state\" = '1 1 0 0 0 0' ] && touch '"
                    + reached
                    + "' && sleep 600"))) {
      driver.await(() -> Files.exists(reached));
    }
    assertThat(findings(report())).isEqualTo(earlier);
    Cli.run("show", report()).assertRefused(3, "no verdict");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(file -> file.endsWith("_SUCCESS")))
          .containsExactly(report().resolve("_SUCCESS"));
    }
    Files.copy(
        Path.of(Cli.ROW_SOLVER),
        Files.createDirectory(folder.resolve("elsewhere")).resolve("shipped.sh"));
    cluster
        .submit(
            folder,
            Cli.words(ONE_WORKER, "--files", "elsewhere/shipped.sh"),
            "run",
            "--output",
            report(),
            "--overwrite",
            "--puzzle",
            Cli.ROW,
            "--",
            "./shipped.sh")
        .finish()
        .assertStatus(0);
    assertThat(query(report(), "select puzzle, states_checked from {summary}"))
        .containsExactly("row|729");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anOutputThatExecutorsCannotSeeIsRefused() throws Exception {
    // This path leads to each process's own working folder. The launcher is the driver this time.
    Spawned.start(
            folder,
            Map.of("SPARK_LOCAL_IP", "127.0.0.1"),
            Path.of("../bin/clocks-audit").toAbsolutePath(),
            "run",
            "--master",
            cluster.url(),
            "--conf",
            "spark.ui.enabled=false",
            ONE_WORKER,
            "--output",
            "/proc/self/cwd/report")
        .finish()
        .assertRefused(3, "shared storage");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anUnreachableMasterEndsTheRun() throws Exception {
    submit(List.of(), "--master", "spark://127.0.0.1:" + Standalone.freePort())
        .finish()
        .assertRefused(3, "Cannot reach the Spark master");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aProgramThatPrintsALoadersErrorFailsAndCostsNoOtherItsGrade() throws Exception {
    Tools.require("bwrap");
    Path right = Judges.write(folder.resolve("right.c"), "LUOGU", "0");
    Path loader =
        Judges.write(folder.resolve("loader.c"), "LUOGU", AccidentProneClass.PRINTS_A_LOADER_ERROR);
    cluster
        .submit(
            folder,
            ONE_WORKER,
            "grade",
            "--output",
            report(),
            "--problem",
            "luogu-p2040",
            "--sample",
            20,
            right,
            loader)
        .finish()
        .assertStatus(1);
    assertThat(query(report(), "select verdict from {grades}")).containsExactly("passed", "failed");
  }

  @Test
  @Tag("clusters")
  void noProgramsAccidentTouchesAnothersGrade() throws Exception {
    Tools.require("bwrap");
    cluster
        .submit(
            folder,
            List.of(),
            "grade",
            "--output",
            report(),
            AccidentProneClass.write(folder.resolve("class")))
        .finish()
        .assertStatus(1);
    AccidentProneClass.assertGraded(report());
  }

  @Test
  void anExecutorWithoutPythonEndsTheJobAndCostsNoStudentAGrade() throws Exception {
    Tools.require("bwrap");
    Tools.require("python3");
    Path tools = Files.createDirectory(folder.resolve("all-but-python"));
    for (String tool : List.of("bwrap", "setsid")) {
      Files.createSymbolicLink(tools.resolve(tool), Executable.onPath(tool, folder).orElseThrow());
    }
    List<String> grade =
        Cli.words(
            "grade",
            "--output",
            report(),
            "--sample",
            20,
            "--resume",
            Path.of("../examples/clocks.c").toAbsolutePath(),
            Path.of("../examples/clocks.py").toAbsolutePath());
    cluster
        .submit(
            folder,
            List.of("--conf", "spark.executorEnv.PATH=" + tools, "--conf", "spark.cores.max=1"),
            grade)
        .finish()
        .assertRefused(3, "On executor ", " at 127.0.0.", "Cannot find python3", "clocks.py");
    assertThat(Drafts.entries(report())).isNotEmpty();
    cluster.submit(folder, ONE_WORKER, grade).finish().assertStatus(0);
  }

  @Test
  void aPuzzleOfPiecesHasTheSameFindingsAsInLocalMode() throws Exception {
    Path source = Judges.writeForPieces(folder.resolve("a.c"), "P1077", "*board == 'x'");
    List<String> args = Cli.words("--problem", "poj-1077", "--sample", 200, "--slices", 8, source);
    assertThat(submit(ONE_WORKER, args).finish().assertStatus(1).unwrapped())
        .contains("the blank in cell 1");
    assertThat(findings(report())).isEqualTo(findings(local(args)));
  }
}
