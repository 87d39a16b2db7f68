package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;
import static java.util.Objects.requireNonNull;

import clocksaudit.message.Text;
import clocksaudit.puzzle.PuzzleFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs groups of benchmarks. */
public final class Benchmarks {
  private static final List<String> GROUPS =
      List.of("kernels", "clocks", "programs", "large", "cluster");
  private static final int ROUNDS = 5;
  private static final String SMALL_HEAP = "--conf=spark.driver.memory=1g";
  private static final String LARGE_HEAP = "--conf=spark.driver.memory=6g";
  private static final Pattern JOB_TIME =
      Pattern.compile("SparkListenerJob(?:Start|End)\",\"Job ID\":\\d+,\"\\w+ Time\":(\\d+)");

  private Benchmarks() {}

  public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
    Processes.prepare();
    Ratios.header();
    for (String group : args.length == 0 ? GROUPS : List.of(args)) {
      switch (group) {
        case "kernels" -> kernels();
        case "clocks" -> clocks();
        case "programs" -> programs();
        case "large" -> large();
        case "cluster" -> cluster();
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
        "at least 100,000");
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
    share("Clocks in a 1 GiB heap, against an empty Spark job", times[1], times[0], 0.75);
    share("Clocks by `brute-force`, against the default", times[2], times[1], 4);
    share("Clocks by `deepening`, against the default", times[3], times[1], 4);
  }

  private static void programs() throws IOException, InterruptedException {
    String solution = Processes.WORK + "/solution";
    Processes.seconds(List.of("cc", "-O2", "-o", solution, "examples/clocks.c"));
    double[] streams =
        Processes.medians(ROUNDS, List.of(audit(), audit("--stream", "--", solution)));
    share("Clocks by `--stream`, against the default", streams[1], streams[0], 2);
    long states = PuzzleFile.load("clocks").states();
    String launches =
        "seq %d | xargs -n1 -P%d \"$0\""
            .formatted(states, Runtime.getRuntime().availableProcessors());
    double[] processes =
        Processes.medians(
            1, List.of(List.of("sh", "-c", launches, solution), audit("--", solution)));
    share("Clocks by a process per state, against `xargs`", processes[1], processes[0], 3);
  }

  private static void large() throws IOException, InterruptedException {
    double[] times =
        Processes.medians(
            ROUNDS,
            List.of(
                audit(),
                audit("--puzzle=lights-out-5x5", SMALL_HEAP),
                audit("--puzzle=benchmarks/three-faces-4x4.toml")));
    share("Lights Out 5×5 in a 1 GiB heap, against Clocks", times[1], times[0], 4);
    double perState = times[1] / (1 << 25);
    share("4×4 with three faces per state, against 5×5", times[2] / Math.pow(3, 16), perState, 5);
    double largest = Processes.seconds(audit("--puzzle=lights-out-5x6", LARGE_HEAP));
    requireBinomials();
    share(
        "Lights Out 5×6 in a 6 GiB heap per state, against 5×5", largest / (1 << 30), perState, 2);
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

  private static void cluster() throws IOException, InterruptedException {
    double[] one = phases(1);
    double[] two = phases(2);
    faster("5×6 on two one-core workers against one: slices", two[0], one[0], "at least 1.7");
    faster("The same: certificate", two[1], one[1], "none");
    faster("The same: start-up, BFS, broadcast and report", two[2], one[2], "none");
  }

  /**
   * Seconds in the slices, the certificate and all else, on workers that each have their own
   * executor JVM.
   */
  private static double[] phases(int workers) throws IOException, InterruptedException {
    Path events = Files.createTempDirectory(Processes.WORK, "events");
    double all =
        Processes.seconds(
            audit(
                "--puzzle=lights-out-5x6",
                LARGE_HEAP,
                "--master=local-cluster[" + workers + ",1,4096]",
                "--conf=spark.executor.memory=4g",
                "--conf=spark.master.rest.enabled=false",
                "--conf=spark.ui.enabled=false",
                "--conf=spark.eventLog.enabled=true",
                "--conf=spark.eventLog.dir=" + events,
                "--conf=spark.eventLog.compress=false",
                "--conf=spark.eventLog.rolling.enabled=false"));
    File log =
        requireNonNull(events.toFile().listFiles((folder, name) -> name.startsWith("app")))[0];
    // The jobs are the certificate, the edge states and the slices, each with a start and an end.
    double[] at =
        JOB_TIME
            .matcher(Files.readString(log.toPath()))
            .results()
            .mapToDouble(match -> Double.parseDouble(match.group(1)) / 1000)
            .toArray();
    double slices = at[5] - at[4];
    double certificate = at[1] - at[0];
    return new double[] {slices, certificate, all - slices - certificate};
  }
}
