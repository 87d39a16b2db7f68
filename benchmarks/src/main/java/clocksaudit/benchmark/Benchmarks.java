package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;
import static java.util.Objects.requireNonNull;

import clocksaudit.text.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs groups of benchmarks. */
public final class Benchmarks {
  private static final List<String> GROUPS =
      List.of(
          "kernels",
          "clocks",
          "sources",
          "problems",
          "check",
          "grading",
          "class",
          "java",
          "pieces",
          "large",
          "slices",
          "resume",
          "cluster");
  private static final int ROUNDS = 5;
  private static final String SMALL_HEAP = "--conf=spark.driver.memory=1g";
  private static final String LARGE_HEAP = "--conf=spark.driver.memory=6g";

  private Benchmarks() {}

  public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
    Processes.prepare();
    // The first audit makes the class-data archive.
    Processes.seconds(audit());
    Ratios.header();
    for (String group : args.length == 0 ? GROUPS : List.of(args)) {
      switch (group) {
        case "kernels" -> kernels();
        case "clocks" -> clocks();
        case "sources" -> ProgramRuns.sources();
        case "problems" -> ProgramRuns.problems();
        case "check" -> ProgramRuns.check();
        case "grading" -> ProgramRuns.grading();
        case "class" -> ProgramRuns.largeClass();
        case "java" -> JavaSolverRuns.run();
        case "pieces" -> pieces();
        case "large" -> large();
        case "slices" -> JobRuns.slices();
        case "resume" -> JobRuns.resume();
        case "cluster" -> {
          JobRuns.twoWorkers();
          JobRuns.lateCores();
        }
        default -> throw new IllegalArgumentException("The groups are " + GROUPS);
      }
    }
  }

  private static void kernels() throws RunnerException {
    Map<String, Double> seconds = new HashMap<>();
    for (RunResult result :
        new Runner(
                new OptionsBuilder()
                    .mode(Mode.AverageTime)
                    .timeUnit(TimeUnit.SECONDS)
                    .forks(2)
                    .warmupIterations(3)
                    .warmupTime(TimeValue.seconds(1))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.seconds(1))
                    .shouldFailOnError(true)
                    .output(Processes.WORK + "/jmh.txt")
                    .build())
            .run()) {
      seconds.put(result.getPrimaryResult().getLabel(), result.getPrimaryResult().getScore());
    }
    Function<String, Double> time = name -> requireNonNull(seconds.get(name));
    faster(
        "`enumeration` per state, against the textbook",
        time.apply("enumeration"),
        time.apply("textbook"),
        "at least 1,000,000");
    faster(
        "`brute-force` per state, against the textbook",
        time.apply("bruteForce"),
        time.apply("textbook"),
        "at least 300");
    faster(
        "`deepening` per state, against the textbook",
        time.apply("deepening"),
        time.apply("textbook"),
        "none");
    faster(
        "BFS of Lights Out 5×5, against a queue",
        time.apply("bitsets"),
        time.apply("queue"),
        "at least 4");
  }

  private static void clocks() throws IOException, InterruptedException {
    double[] times =
        Processes.medians(
            ROUNDS,
            List.of(
                Processes.emptyJob(),
                audit(SMALL_HEAP),
                audit("--solver=brute-force"),
                audit("--solver=deepening")));
    share("Clocks in a 1 GiB heap, against an empty Spark job", times[1], times[0], 0.33);
    share("Clocks by `brute-force`, against the default", times[2], times[1], 4);
    share("Clocks by `deepening`, against the default", times[3], times[1], 4);
  }

  private static void pieces() throws IOException, InterruptedException {
    double[] times = Processes.medians(ROUNDS, List.of(audit(), audit("--puzzle=eight")));
    share("All of `eight` by `deepening`, against Clocks", times[1], times[0], 2);
    times =
        Processes.medians(
            1,
            List.of(
                audit("--puzzle=lights-out-5x6"),
                audit("--puzzle=sliding-3x4", "--sample=100", "--conf=spark.driver.memory=3g")));
    share(
        "`--sample 100` of `sliding-3x4` in a 3 GiB heap, against all of 5×6",
        times[1],
        times[0],
        4);
  }

  private static void large() throws IOException, InterruptedException {
    double[] times =
        Processes.medians(
            3,
            List.of(
                audit(),
                audit("--puzzle=lights-out-5x5", SMALL_HEAP),
                audit("--puzzle=benchmarks/three-faces-4x4.toml"),
                audit("--puzzle=lights-out-5x6", "--sample=1000"),
                audit("--puzzle=lights-out-7x7", "--sample=1000")));
    share("Lights Out 5×5 in a 1 GiB heap, against Clocks", times[1], times[0], 4);
    share(
        "4×4 with three faces per state, against 5×5",
        times[2] / Math.pow(3, 16),
        times[1] / (1 << 25),
        5);
    share("`--sample 1000` of 5×6, against Clocks", times[3], times[0], 1.2);
    share("`--sample 1000` of 7×7, against Clocks", times[4], times[0], 1.2);
    double before =
        Processes.seconds(
            Processes.inRelease("23ef0ba", audit("--puzzle=lights-out-5x6", LARGE_HEAP)));
    String digest =
        Processes.output()
            .lines()
            .filter(line -> line.startsWith("Digest"))
            .findFirst()
            .orElseThrow();
    double now = Processes.seconds(audit("--puzzle=lights-out-5x6", SMALL_HEAP));
    requireBinomials();
    if (!Processes.output().contains(digest)) {
      throw new IllegalStateException("Lights Out 5x6 no longer has the " + digest);
    }
    faster("All of 5×6 in a 1 GiB heap, against release 0.1.0", now, before, "at least 4");
  }

  /** Lights Out 5x6 has binomial(30, k) states of length k. */
  private static void requireBinomials() throws IOException {
    String histogram = Processes.output().replaceAll(" +", " ");
    long states = 1;
    for (int length = 0; length <= 30; length++) {
      if (!histogram.contains("\n " + length + " " + Text.count(states) + " #")) {
        throw new IllegalStateException("Lights Out 5x6 has the wrong count at length " + length);
      }
      states = states * (30 - length) / (length + 1);
    }
  }
}
