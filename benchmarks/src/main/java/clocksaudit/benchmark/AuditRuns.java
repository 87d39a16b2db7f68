package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import clocksaudit.text.Text;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Audits of solvers that run in the executors' own processes. */
final class AuditRuns {
  private static final String SMALL_HEAP = "--conf=spark.driver.memory=1g";
  private static final String CLASSES = Processes.WORK + "/classes";

  /** The commit of release 0.4.0. */
  private static final String BASELINE = "9dff62b";

  private AuditRuns() {}

  static void javaClass() throws IOException, InterruptedException {
    String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
    Processes.seconds(
        List.of(
            javac,
            "-d",
            CLASSES,
            "benchmarks/flip/ChaseLights.java",
            "benchmarks/flip/Solvers.java"));
    againstBaseline(
        "All of Lights Out 5×6 by a Java class", 1, 1.5, ofClass("ChaseLights", "lights-out-5x6"));
    againstBaseline(
        "All of 5×5 by a Java class, with 4 million mismatches",
        1,
        2,
        ofClass("Solvers$FaultyOften", "lights-out-5x5", "--keep-going"));
    oneMismatch("--sample=100000000", "at most 1.15");
    oneMismatch("--time-budget=5s", "at most 1.5");
    double[] times =
        Processes.medians(
            3,
            List.of(
                ofClass(
                    "Solvers$FaultyGuess",
                    "cube-2x2x2",
                    "--sample=100",
                    "--keep-going",
                    SMALL_HEAP),
                audit(SMALL_HEAP)));
    share(
        "`--sample 100` of the 2×2×2 cube in a 1 GiB heap, against Clocks",
        times[0],
        times[1],
        "at most 4");
  }

  private static List<String> ofClass(String solver, String puzzle, String... options) {
    return Processes.with(
        audit("--solver=" + solver, "--classpath=" + CLASSES, "--puzzle=" + puzzle),
        List.of(options));
  }

  private static void oneMismatch(String size, String target)
      throws IOException, InterruptedException {
    double[] times =
        Processes.medians(
            3,
            List.of(
                ofClass("Solvers$FaultyOnce", "lights-out-5x6", size),
                ofClass("ChaseLights", "lights-out-5x6", size)));
    share(
        "`%s` of 5×6 by a Java class, with one mismatch against none"
            .formatted(size.replace('=', ' ')),
        times[0],
        times[1],
        target);
  }

  static void builtIn() throws IOException, InterruptedException {
    double[] times = Processes.medians(5, List.of(Processes.emptyJob(), audit(SMALL_HEAP)));
    share("Clocks in a 1 GiB heap, against an empty Spark job", times[1], times[0], "at most 0.33");
    againstBaseline(
        "All of Lights Out 5×6 in a 1 GiB heap",
        3,
        1,
        audit("--puzzle=lights-out-5x6", SMALL_HEAP));
    againstBaseline(
        "`--solutions` for Lights Out 5×5",
        1,
        2.5,
        audit("--puzzle=lights-out-5x5", "--solutions"));
    againstBaseline(
        "`--sample 30` of 11 pancakes in a 1 GiB heap",
        3,
        1.3,
        audit("--puzzle=benchmarks/pancakes-11.toml", "--sample=30", SMALL_HEAP));
  }

  /** A faster audit counts only if it gives the same digest. */
  private static void againstBaseline(String what, int rounds, double target, List<String> audit)
      throws IOException, InterruptedException {
    List<String> earlier = Processes.inRelease(BASELINE, audit);
    double[] times = Processes.medians(rounds, List.of(audit, earlier));
    if (!digest(audit).equals(digest(earlier))) {
      throw new IllegalStateException(what + " has another digest than in release 0.4.0");
    }
    faster(
        what + ", against release 0.4.0",
        times[0],
        times[1],
        "at least " + Text.decimal(target, 1));
  }

  /** The digest in the report that this audit has written. */
  private static String digest(List<String> audit) throws IOException, InterruptedException {
    String report = audit.get(audit.indexOf("--output") + 1);
    // The status of show is the audit's verdict.
    Processes.seconds(
        List.of("sh", "-c", "bin/clocks-audit show --json \"$0\" || [ $? = 1 ]", report));
    return new ObjectMapper().readTree(Processes.output()).required("digest").asText();
  }
}
