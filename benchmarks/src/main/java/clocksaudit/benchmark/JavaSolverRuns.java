package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Audits of a user's Java solver in process. */
final class JavaSolverRuns {
  private static final String SOURCE = "benchmarks/flip/ChaseLights.java";
  private static final String JAR = "jobs/target/clocks-audit.jar";
  private static final String SOLVER = "--solver=ChaseLights";
  private static final String FIVE = "--puzzle=lights-out-5x5";
  private static final String SIX = "--puzzle=lights-out-5x6";
  private static final int FEWEST = 40;
  private static final int STREAMED = 2_000_000;

  private JavaSolverRuns() {}

  /** Returns the folder of the solvers' classes. */
  static String compile() throws IOException, InterruptedException {
    String classes = Processes.WORK + "/classes";
    Processes.seconds(
        List.of(
            tool("javac"),
            "-cp",
            JAR,
            "-d",
            classes,
            SOURCE,
            "benchmarks/flip/GivesUp.java",
            "benchmarks/flip/AssertClocks.java",
            "examples/maven/src/main/java/example/ClocksSolver.java"));
    return classes;
  }

  static void run() throws IOException, InterruptedException {
    String classes = compile();
    String classPath = "--classpath=" + classes;
    double[] times =
        Processes.medians(
            1,
            List.of(
                audit(FIVE, SOLVER, classPath),
                    audit(FIVE, SOLVER, classPath, "--sample=" + FEWEST),
                audit(FIVE, "--stream", "--sample=" + (STREAMED + FEWEST), SOURCE),
                    audit(FIVE, "--stream", "--sample=" + FEWEST, SOURCE),
                audit(SIX, SOLVER, classPath), audit(SIX)));
    faster(
        "A Java class on 5×5 per state, against `--stream`",
        (times[0] - times[1]) / (1 << 25),
        (times[2] - times[3]) / STREAMED,
        "at least 20");
    share("All of 5×6 by that class, against the built-in solver", times[4], times[5], 5);
    times =
        Processes.medians(
            5, List.of(List.of(tool("java"), "-cp", JAR + ":" + classes, "AssertClocks"), audit()));
    share("`assertMoves` on Clocks in a new JVM, against the default", times[0], times[1], 0.5);
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
