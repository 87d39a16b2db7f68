package clocksaudit;

import static clocksaudit.DuckDb.findings;
import static clocksaudit.DuckDb.query;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ClusterIT {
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

  private Spawned submit(Object... args) throws IOException {
    return cluster.submit(folder, List.of(), "run", "--output", report(), Cli.words(args));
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
    Path classes = RowClass.compile(folder, "if (" + RowClass.PLANTED + ") return null;");
    Path jar = folder.resolve("my solver.jar");
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
    cluster
        .submit(
            folder,
            List.of("--jars", jar.toUri()),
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
    assertThat(query(report(), "select count(distinct executor) from {slices}"))
        .containsExactly("2");
    String recheck = query(report(), "select command from {simplest}").get(0);
    Spawned.start(
            folder, Map.of(), "sh", "-c", "\"$0\"/" + recheck, Path.of("../bin").toAbsolutePath())
        .finish()
        .assertStatus(1);
  }

  private Cli submitClass(List<String> sparkOptions, String code) throws Exception {
    Path classes = RowClass.compile(folder, "if (%s) { %s }".formatted(RowClass.PLANTED, code));
    List<String> args =
        Cli.words("--puzzle", Cli.ROW, "--solver", "mine.Row", "--classpath", classes);
    return cluster.submit(folder, sparkOptions, "run", "--output", report(), args).finish();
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
        submit("--puzzle", Cli.ROW, "--", "sh", "/proc/self/cwd/" + own.getFileName()).finish();
    assertThat(run.assertStatus(3).err())
        .contains("An executor does not have", "spark-submit --files");
  }

  @Test
  void theJarIsSmallAndHoldsNothingThatCouldClash() throws IOException {
    try (ZipFile jar = new ZipFile("target/clocks-audit.jar")) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .allMatch(name -> name.startsWith("clocksaudit/") || name.startsWith("META-INF/"));
    }
    assertThat(Files.size(Path.of("target/clocks-audit.jar"))).isLessThan(3 << 20);
  }

  @Test
  void twoWorkersShareTheSlicesOfNamedJobsAndMatchLocalMode() throws Exception {
    Path events = Files.createDirectory(folder.resolve("events"));
    List<String> logging =
        Stream.of("enabled=true", "dir=" + events, "compress=false", "rolling.enabled=false")
            .flatMap(setting -> Stream.of("--conf", "spark.eventLog." + setting))
            .toList();
    cluster
        .submit(folder, logging, "run", "--output", report(), "--slices", 16)
        .finish()
        .assertStatus(0);
    assertThat(findings(report())).isEqualTo(findings(local()));
    assertThat(query(report(), "select count(distinct executor) from {slices}"))
        .containsExactly("2");
    assertThat(events.toFile().listFiles((parent, name) -> name.startsWith("app"))[0])
        .content()
        .contains(
            "\"Stage Name\":\"Certifying distances\"",
            "\"App Name\":\"clocks-audit: enumeration on clocks\"",
            "\"spark.job.description\":\"Judging enumeration on states 12 to 16,394 of 262,144\"",
            "\"Name\":\"states judged\"",
            "KryoSerializer");
  }

  @Test
  void aSourceReachesTheWorkersByItself() throws Exception {
    Path source = Path.of("../examples/Hasty.java").toAbsolutePath();
    submit("--sample", 200, "--slices", 8, source).finish().assertStatus(1);
    assertThat(findings(report())).isEqualTo(findings(local("--sample", 200, source)));
    assertThat(query(report(), "select count(distinct executor) from {slices}"))
        .containsExactly("2");
  }

  @Test
  void clusterDeployModeNeedsNoFlagsAndShowGivesItsVerdict() throws Exception {
    List<String> options =
        List.of(
            "--deploy-mode",
            "cluster",
            "--conf",
            "spark.cores.max=1",
            "--conf",
            "spark.standalone.submit.waitAppCompletion=true");
    cluster
        .submit(folder, options, "run", "--output", report(), Cli.row(FAULT))
        .finish()
        .assertStatus(0);
    assertThat(cluster.submit(folder, List.of(), "show", report()).finish().assertStatus(1).out())
        .contains("81 mismatches in all 729 states");
  }

  @Test
  void anExecutorKilledInMidSliceLosesAndDoublesNoMismatch() throws Exception {
    String killOnce =
        "[ \"$state\" = '1 1 0 0 0 0' ] && mkdir '"
            + folder.resolve("killed")
            + "' 2>/dev/null && kill -9 $(cut -d' ' -f4 /proc/$PPID/stat); ";
    submit("--slices", 4, "--solutions", Cli.row(FAULT + killOnce)).finish().assertStatus(1);
    assertThat(folder.resolve("killed")).exists();
    assertThat(findings(report())).isEqualTo(findings(local(Cli.row(FAULT))));
    assertThat(
            query(
                report(),
                "select count(*), count(distinct state), (select count(*) from {mismatches}), (select sum(states) from {slices}) from {solutions}"))
        .containsExactly("729|729|81|729");
  }

  @Test
  void aKilledDriverLeavesTheEarlierReportAndTheNextRunWorks() throws Exception {
    Files.move(local("--puzzle", "merlin"), report());
    List<String> earlier = findings(report());
    Path reached = folder.resolve("reached");
    try (Spawned driver =
        submit(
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
            List.of("--files", "elsewhere/shipped.sh"),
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
            "--output",
            "/proc/self/cwd/report")
        .finish()
        .assertRefused(3, "shared storage");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anUnreachableMasterEndsTheRun() throws Exception {
    submit("--master", "spark://127.0.0.1:" + Standalone.freePort())
        .finish()
        .assertRefused(3, "Cannot reach the Spark master");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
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
    Cli.run(grade).assertStatus(0);
  }

  @Test
  void aPuzzleOfPiecesHasTheSameFindingsAsInLocalMode() throws Exception {
    Path source = Judges.writeForPieces(folder.resolve("a.c"), "P1077", "*board == 'x'");
    List<String> args = Cli.words("--problem", "poj-1077", "--sample", 200, "--slices", 8, source);
    assertThat(submit(args).finish().assertStatus(1).unwrapped()).contains("the blank in cell 1");
    assertThat(findings(report())).isEqualTo(findings(local(args)));
  }
}
