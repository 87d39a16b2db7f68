package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs groups of benchmarks. */
public final class Benchmarks {
  private interface Group {
    void run() throws IOException, InterruptedException;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put("class", AuditRuns::javaClass);
    groups.put("built-in", AuditRuns::builtIn);
    groups.put(
        "programs",
        () -> {
          ProgramRuns.sources();
          ProgramRuns.check();
          ProgramRuns.grading();
        });
    groups.put(
        "job",
        () -> {
          JobRuns.slices();
          JobRuns.twoWorkers();
        });
    Collection<String> names = args.length == 0 ? groups.keySet() : List.of(args);
    if (!groups.keySet().containsAll(names)) {
      throw new IllegalArgumentException("The groups are " + groups.keySet());
    }
    Processes.prepare();
    // The first audit makes the class-data archive.
    Processes.seconds(audit());
    Ratios.header();
    for (String name : names) {
      requireNonNull(groups.get(name)).run();
    }
  }
}
