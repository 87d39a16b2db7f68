package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import clocksaudit.text.Text;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs groups of benchmarks. */
public final class Benchmarks {
  private static final List<String> GROUPS = List.of("clocks", "large", "programs", "job");
  private static final String SMALL_HEAP = "--conf=spark.driver.memory=1g";

  /** The commit of release 0.3.0. */
  private static final String BASELINE = "9582a07";

  private Benchmarks() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> groups = args.length == 0 ? GROUPS : List.of(args);
    if (!GROUPS.containsAll(groups)) {
      throw new IllegalArgumentException("The groups are " + GROUPS);
    }
    Processes.prepare();
    // The first audit makes the class-data archive.
    Processes.seconds(audit());
    Ratios.header();
    for (String group : groups) {
      switch (group) {
        case "clocks" -> clocks();
        case "large" -> {
          large();
          javaClass();
        }
        case "programs" -> {
          ProgramRuns.sources();
          ProgramRuns.check();
          ProgramRuns.grading();
        }
        case "job" -> {
          JobRuns.slices();
          JobRuns.twoWorkers();
        }
        default -> throw new IllegalStateException(group);
      }
    }
  }

  private static void clocks() throws IOException, InterruptedException {
    double[] times = Processes.medians(5, List.of(Processes.emptyJob(), audit(SMALL_HEAP)));
    share("Clocks in a 1 GiB heap, against an empty Spark job", times[1], times[0], "at most 0.33");
  }

  private static void large() throws IOException, InterruptedException {
    againstBaseline(
        "`--sample 30` of 11 pancakes in a 1 GiB heap",
        2.5,
        audit("--puzzle=benchmarks/pancakes-11.toml", "--sample=30", SMALL_HEAP));
    againstBaseline(
        "`--sample 100` of `sliding-3x4` in a 2 GiB heap",
        2,
        audit("--puzzle=sliding-3x4", "--sample=100", "--conf=spark.driver.memory=2g"));
    againstBaseline(
        "All of Lights Out 5×6 in a 1 GiB heap", 1.5, audit("--puzzle=lights-out-5x6", SMALL_HEAP));
  }

  /** A faster audit counts only if it gives the same digest. */
  private static void againstBaseline(String what, double target, List<String> audit)
      throws IOException, InterruptedException {
    List<String> earlier = Processes.inRelease(BASELINE, audit);
    double[] times = Processes.medians(3, List.of(audit, earlier));
    if (!digest(audit).equals(digest(earlier))) {
      throw new IllegalStateException(what + " has another digest than in release 0.3.0");
    }
    faster(
        what + ", against release 0.3.0",
        times[0],
        times[1],
        "at least " + Text.decimal(target, 1));
  }

  /** The digest in the report that this audit has written. */
  private static String digest(List<String> audit) throws IOException, InterruptedException {
    Processes.seconds(
        List.of("bin/clocks-audit", "show", "--json", audit.get(audit.indexOf("--output") + 1)));
    return new ObjectMapper().readTree(Processes.output()).required("digest").asText();
  }

  private static void javaClass() throws IOException, InterruptedException {
    String classes = Processes.WORK + "/classes";
    String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
    Processes.seconds(List.of(javac, "-d", classes, "benchmarks/flip/ChaseLights.java"));
    String puzzle = "--puzzle=lights-out-5x6";
    double[] times =
        Processes.medians(
            1,
            List.of(
                audit(puzzle, "--solver=ChaseLights", "--classpath=" + classes), audit(puzzle)));
    share(
        "All of Lights Out 5×6 by a Java class, against the built-in solver",
        times[0],
        times[1],
        "none");
  }
}
