package clocksaudit.job;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;

/** Refuses a puzzle whose distances would not fit, before any time is spent on it. */
final class HeapCheck {
  private static final long MIB = 1 << 20;
  private static final long SPARK_BYTES = 450 * MIB;

  private HeapCheck() {}

  static void check(AuditOptions options, Settings settings) {
    Puzzle puzzle = options.problem().puzzle();
    require(
        puzzle,
        "driver",
        SPARK_BYTES + options.distanceMethod().bytes(puzzle, true),
        Runtime.getRuntime().maxMemory());
    if (!settings.isLocal()) {
      require(
          puzzle,
          "executor",
          SPARK_BYTES + options.distanceMethod().bytes(puzzle, false),
          settings.executorBytes());
    }
  }

  private static void require(Puzzle puzzle, String role, long needed, long heap) {
    if (needed > heap) {
      // Some collectors keep up to a ninth of the heap to themselves.
      long gib = (needed + needed / 8) / (1024 * MIB) + 1;
      throw new BadInputException(
          "%s need %s MiB of heap in the %s, which has %s MiB. Give it more with --conf spark.%3$s.memory=%sg (for spark-submit, before the jar)."
              .formatted(
                  Text.count(puzzle.states(), "state"),
                  Text.count(needed / MIB),
                  role,
                  Text.count(heap / MIB),
                  gib));
    }
  }
}
