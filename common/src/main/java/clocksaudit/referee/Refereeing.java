package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import java.io.Serializable;
import java.util.Locale;
import java.util.function.LongConsumer;

/** A way to find distances. */
public interface Refereeing extends Serializable {
  /** Tells now and then how many states it has reached. The result is not yet certified. */
  Distances find(Problem problem, LongConsumer progress);

  /** The heap that each machine needs for the distances, beside Spark's own. */
  long bytes(Puzzle puzzle, boolean driver);

  /** The ways that come with the tool. */
  enum Standard implements Refereeing {
    BFS;

    /** The table, its serialised pieces for the broadcast, and the room that Spark keeps free. */
    private static final int BYTES_PER_STATE = 3;

    @Override
    public Distances find(Problem problem, LongConsumer progress) {
      return Bfs.search(problem, progress);
    }

    @Override
    public long bytes(Puzzle puzzle, boolean driver) {
      return BYTES_PER_STATE * puzzle.states() + (driver ? Bfs.workingBytes(puzzle) : 0);
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
