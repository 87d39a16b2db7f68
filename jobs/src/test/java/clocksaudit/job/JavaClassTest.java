package clocksaudit.job;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Gate;
import clocksaudit.RowClass;
import clocksaudit.api.ClocksAudit;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class JavaClassTest {
  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private List<String> words(Path classes, Object... args) {
    return Cli.words(
        "run",
        "--puzzle",
        Cli.ROW,
        "--output",
        report(),
        "--solver",
        "mine.Row",
        "--classpath",
        classes,
        List.of(args));
  }

  @Test
  void aClassSeesAllOfTheJdkAndNothingOfTheTool() throws IOException {
    String code =
        """
      java.util.random.RandomGenerator.of("L64X128MixRandom").nextInt();
      ClassLoader own = getClass().getClassLoader();
      if (own.getResource("clocksaudit/cli/Main.class") != null) throw new Error("a resource");
      try {
        own.loadClass("clocksaudit.cli.Main");
        throw new Error("a class");
      } catch (ClassNotFoundException expected) {
      }
      """;
    Cli.run(words(RowClass.compile(folder, code))).assertStatus(0);
  }

  @Test
  void theClassTheApiAndAStreamGiveOneDigest() throws Exception {
    Path classes = folder.resolve("classes");
    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            null,
            null,
            "-d",
            classes.toString(),
            "../examples/maven/src/main/java/example/ClocksSolver.java");
    Cli.run("run", "--output", report(), "--solver", "example.ClocksSolver", "--classpath", classes)
        .assertStatus(0);
    assertThat(DuckDb.query(report(), "select digest from {summary}"))
        .containsExactly("384fef53eb14612e");
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      @SuppressWarnings("unchecked")
      var solver =
          (Function<int[], int[]>)
              loader.loadClass("example.ClocksSolver").getConstructor().newInstance();
      assertThat(ClocksAudit.puzzle("clocks").assertMoves(solver).digest())
          .isEqualTo("384fef53eb14612e");
    }
    Path both = Files.createDirectory(folder.resolve("both"));
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-d", both.toString(), "../benchmarks/flip/ChaseLights.java");
    List<String> lights =
        List.of(
            "run",
            "--overwrite",
            "--output",
            report().toString(),
            "--puzzle",
            "lights-out-5x5",
            "--sample",
            "3000");
    Cli.run(lights, "--solver", "ChaseLights", "--classpath", both).assertStatus(0);
    List<String> ofClass = DuckDb.findings(report());
    Cli.run(lights, "--stream", "../benchmarks/flip/ChaseLights.java").assertStatus(0);
    assertThat(DuckDb.findings(report())).isEqualTo(ofClass);
  }

  @Test
  void aSolverWithMutableStaticsPassesOnTwoCores() throws IOException {
    Path classes =
        RowClass.compile(folder, "java.util.concurrent.locks.LockSupport.parkNanos(100_000);");
    Cli.run(words(classes, "--master", "local[2]", "--slices", 8)).assertStatus(0);
    assertThat(report().resolve("junit.xml"))
        .content()
        .contains("name=\"mine.Row\"", "failures=\"0\"", "Passed on all 729 states.");
  }

  @Test
  void oneThatThrowsOnOneStateFailsOnJustThatAndCanBeRechecked() throws Exception {
    Path classes = RowClass.compile(folder, "if (" + RowClass.PLANTED + ") throw new Error();");
    Cli.run(words(classes)).assertStatus(1);
    assertThat(
            DuckDb.query(
                report(),
                "select dials, kind, cause, detail like '%mine.Row.apply(Row.java:8)%' from {mismatches}"))
        .containsExactly("0 1 2 0 1 2|crashed|Error|true");
    assertThat(report().resolve("junit.xml"))
        .content()
        .contains("failures=\"1\"", "Crashes on 1 of the 729 boards");
    String command = DuckDb.query(report(), "select command from {simplest}").get(0);
    RowClass.compile(folder, "");
    Cli.run(
            List.of(command.replace("clocks-audit ", "").split(" ")),
            "--output",
            folder.resolve("again"))
        .assertStatus(0);
  }

  @Test
  void junitXmlShowsTheSimplestFailureAndMarksAPassOnASample() throws Exception {
    String detour = "if (" + RowClass.PLANTED + ") return new int[] {1, 1, 1, 2, 2, 3, 5, 5, 6};";
    Cli.run(words(RowClass.compile(folder, detour))).assertStatus(1);
    assertThat(report().resolve("junit.xml"))
        .content()
        .contains(
            "name=\"mine.Row\"",
            "  0 1 2 0 1 2\n",
            "Right answer   2 2 3 5 5 6",
            "Its answer     1 1 1 2 2 3 5 5 6",
            "does not lead closer");
    Cli.run(words(RowClass.compile(folder, ""), "--overwrite", "--sample=20")).assertStatus(0);
    assertThat(report().resolve("junit.xml")).content().contains("name=\"mine.Row (sample)\"");
  }

  /** spark-submit gives its --jars to the thread's class loader. */
  @ParameterizedTest
  @ValueSource(strings = {"Deepening.class", "com/acme/Deepening.class"})
  void aNameOfBothABuiltInSolverAndASubmittedClassIsRefused(String file) throws Exception {
    Path jar = folder.resolve("mine.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(file));
    }
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader submitted = new URLClassLoader(new URL[] {jar.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(submitted);
      List<String> run = Cli.words("run", "--puzzle=merlin", "--output", report());
      Cli.run(run, "--solver=Deepening").assertRefused(2, "both a built-in solver and a class");
      Cli.run(run, "--solver=enumeration").assertStatus(0);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  @Test
  void oneThatHangsFailsAndStops() throws Exception {
    Path classes =
        RowClass.compile(
            folder,
            "while ("
                + RowClass.PLANTED
                + ") new java.util.concurrent.Semaphore(0).acquireUninterruptibly();");
    Cli run = Cli.run(words(classes, "--time-limit", 0.2, "--keep-going")).assertStatus(1);
    assertThat(run.unwrapped()).contains("the solver hangs, and Java cannot stop a thread");
    assertThat(DuckDb.query(report(), "select simplest_dials, kinds, stop_reason from {summary}"))
        .containsExactly("0 1 2 0 1 2|1 timed_out|solver_hangs");
  }

  @Test
  void aHangThatDependsOnEarlierCallsFailsAndNothingIsAskedAfterIt() throws Exception {
    Path log = folder.resolve("log");
    String code =
        """
        try (var log = new java.io.FileWriter("%s", true)) {
          log.write('.');
        } catch (java.io.IOException e) {
          throw new Error(e);
        }
        class Calls { static int count; }
        if (++Calls.count > 300) new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
        """
            .formatted(log);
    Cli.run(words(RowClass.compile(folder, code), "--time-limit", 1, "--master", "local[1]"))
        .assertStatus(1);
    assertThat(DuckDb.query(report(), "select kinds, stop_reason from {summary}"))
        .containsExactly("1 timed_out|solver_hangs");
    assertThat(log).hasSize(301);
  }

  /** After an error in its initialiser, every later use of the table would be a crash. */
  private Path classThatLacksMemoryForItsTable(String code) throws IOException {
    return RowClass.compile(
        folder,
        """
        class Table { static final long[] ALL = new long[Integer.MAX_VALUE]; }
        %s
        if (%s) length = Table.ALL.length;
        """
            .formatted(code, RowClass.PLANTED));
  }

  @Test
  void runningOutOfMemoryIsAMismatchOnlyIfNoOtherCoreSharesTheHeap() throws Exception {
    Path classes = classThatLacksMemoryForItsTable("");
    Cli.run(words(classes, "--master", "local[2]"))
        .assertRefused(3, "no verdict", "the board 0 1 2 0 1 2", "local[1]");
    assertThat(report()).doesNotExist();
    Cli.run(words(classes, "--master", "local[1]", "--resume")).assertStatus(1);
    assertThat(DuckDb.query(report(), "select dials, kind from {mismatches}"))
        .containsExactly("0 1 2 0 1 2|out_of_memory");
  }

  @Test
  void aClassThatHasFailedAlreadyFailsThoughItsSharedHeapIsFull() throws Exception {
    Path classes =
        classThatLacksMemoryForItsTable(
            "if (java.util.Arrays.equals(faces, new int[6])) return null;");
    Cli.run(words(classes, "--master", "local[2]")).assertStatus(1);
    assertThat(DuckDb.query(report(), "select kinds, stop_reason from {summary}"))
        .containsExactly("1 missed_solution|out_of_memory");
  }

  @Test
  void aConstructorThatRunsOutOfASharedHeapGivesNoVerdict() throws Exception {
    String source =
        """
        package mine;
        public class Row implements java.util.function.ToIntFunction<int[]> {
          static final long[] TABLE = new long[Integer.MAX_VALUE];
          public int applyAsInt(int[] faces) { return TABLE.length; }
        }
        """;
    Cli.run(words(RowClass.compileSource(folder, source), "--master", "local[2]"))
        .assertRefused(3, "no verdict", "being constructed");
  }

  @Test
  void resumeRefusesAChangedClassAndAcceptsOneThatWasOnlyRebuilt() throws Exception {
    Gate gate = new Gate(folder);
    String slow = "if (faces[0] == 2 && faces[1] == 1) " + gate.java();
    Cli.interrupted(gate::isReached, words(RowClass.compile(folder, slow), "--time-limit", 600))
        .assertStatus(130);
    gate.open();
    Cli.run(words(RowClass.compile(folder, ""), "--time-limit", 600, "--resume"))
        .assertRefused(2, "the solver changed");
    Cli.run(words(RowClass.compile(folder, slow), "--time-limit", 600, "--resume")).assertStatus(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      class Other {}                                                                                       | There is no class
      class Row {}                                                                                         | is not public
      public class Row { public Row(int size) {} }                                                         | no public constructor without arguments
      public class Row implements Function<String, int[]> { public int[] apply(String s) { return null; } } | implements neither
      public class Row implements ToIntFunction<int[]> { int n = 1 / 0; public int applyAsInt(int[] f) { return n; } } | ArithmeticException: / by zero, at mine.Row.<init>(Row.java:1)
      """)
  void aClassOfTheWrongShapeIsRefused(String source, String why) throws IOException {
    Cli.run(
            words(
                RowClass.compileSource(
                    folder, "package mine; import java.util.function.*; " + source)))
        .assertRefused(2, why);
    assertThat(report()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--sample=700", "--time-budget=10m"})
  void aFailedSolverThatCannotBeConstructedAgainStopsWithThatReason(String option)
      throws Exception {
    String source =
        """
        package mine;
        public class Row implements java.util.function.Function<int[], int[]> {
          static final java.io.File IS_MADE = new java.io.File("%s");
          static final java.io.File IS_REFUSED = new java.io.File("%s");
          int calls;

          public Row() {
            if (!IS_MADE.mkdir()) {
              IS_REFUSED.mkdir();
              throw new IllegalStateException("only once");
            }
          }

          public int[] apply(int[] faces) {
            // After the edge states, it keeps its core busy until the other core has tried.
            for (calls++; calls > 20 && !IS_REFUSED.exists(); ) Thread.yield();
            return new int[0];
          }
        }
        """
            .formatted(folder.resolve("is-made"), folder.resolve("is-refused"));
    Cli run =
        Cli.run(
                words(
                    RowClass.compileSource(folder, source),
                    option,
                    "--keep-going",
                    "--time-limit",
                    600,
                    "--slices",
                    20,
                    "--master",
                    "local[2]"))
            .assertStatus(1);
    assertThat(run.unwrapped()).contains("could not start again");
    assertThat(DuckDb.query(report(), "select passed, complete, stop_reason from {summary}"))
        .containsExactly("false|false|cannot_continue");
  }
}
