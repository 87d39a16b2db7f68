package clocksaudit.job;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Bfs;

/** Refuses a puzzle whose distances would not fit, before any time is spent on it. */
final class Memory {
  private static final long MIB = 1 << 20;
  private static final long SPARK_BYTES = 450 * MIB;

  /** The table, its serialised pieces for the broadcast, and the room that Spark keeps free. */
  private static final int BYTES_PER_STATE = 3;

  private Memory() {}

  static void check(Puzzle puzzle, Settings settings) {
    long executor = SPARK_BYTES + (long) BYTES_PER_STATE * puzzle.states();
    require(
        puzzle, "driver", executor + Bfs.workingBytes(puzzle), Runtime.getRuntime().maxMemory());
    if (!settings.isLocal()) {
      require(puzzle, "executor", executor, settings.executorBytes());
    }
  }

  private static void require(Puzzle puzzle, String role, long needed, long heap) {
    if (needed > heap) {
      // Some collectors keep up to a ninth of the heap to themselves.
      long gib = (needed + needed / 8) / (1024 * MIB) + 1;
      throw new BadInputException(
          "%s need %s MiB of heap in the %s, which has %s MiB. Give it more with --conf spark.%3$s.memory=%dg (for spark-submit, before the jar)."
              .formatted(
                  Text.count(puzzle.states(), "state"),
                  Text.count(needed / MIB),
                  role,
                  Text.count(heap / MIB),
                  gib));
    }
  }
}
