package clocksaudit.referee.method;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.referee.bfs.Bfs;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Locale;
import java.util.function.LongConsumer;

/** A way to find distances. */
public interface DistanceMethod extends Serializable {
  /** Tells now and then how many states it has reached. The result is not yet certified. */
  Distances find(Problem problem, LongConsumer progress);

  /** The heap that each machine needs for the distances, beside Spark's own. */
  long bytes(Puzzle puzzle, boolean driver);

  /** The ways that come with the tool. */
  enum Standard implements DistanceMethod {
    BFS,
    ALGEBRA;

    /** Up to here, a table is made in about a second. */
    private static final long QUICK_TABLE = 1 << 26;

    /** The table, its serialised pieces for the broadcast, and the room that Spark keeps free. */
    private static final int BYTES_PER_STATE = 3;

    /** A puzzle's own tables, and their serialised pieces. */
    private static final int TABLE_COPIES = 2;

    /**
     * The default for a problem. The caller must still check that it {@link #serves} the problem.
     */
    public static Standard of(Problem problem) {
      boolean small = problem.puzzle().states() <= QUICK_TABLE;
      return small || (BFS.serves(problem) && !ALGEBRA.serves(problem)) ? BFS : ALGEBRA;
    }

    /**
     * Distances for a trial or an example, by the way that is ready soonest. They are not
     * certified.
     */
    public static Distances quickly(Problem problem) {
      return (ALGEBRA.serves(problem) ? ALGEBRA : BFS).find(problem, reached -> {});
    }

    public boolean serves(Problem problem) {
      return this == BFS
          ? problem.puzzle().states() <= Bfs.MAX_STATES
          : problem.puzzle().movesCommute()
              && Algebra.of(problem).kernelSize().compareTo(BigInteger.valueOf(Algebra.MAX_KERNEL))
                  <= 0;
    }

    @Override
    public Distances find(Problem problem, LongConsumer progress) {
      return this == BFS ? Bfs.search(problem, progress) : Algebra.of(problem);
    }

    @Override
    public long bytes(Puzzle puzzle, boolean driver) {
      return this == BFS
          ? BYTES_PER_STATE * puzzle.states()
              + TABLE_COPIES * puzzle.tableBytes()
              + (driver ? Bfs.workingBytes(puzzle) : 0)
          : 0;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
