package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.GraphPuzzle;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.graph.Graph;
import clocksaudit.referee.PieceBlocks;
import java.util.function.LongConsumer;

/** Finds a table of distances, and checks it, in the way that suits the kind of puzzle. */
public final class Bfs {
  public static final long MAX_STATES = 1 << 30;

  private Bfs() {}

  /** The search and the certificate for one kind of puzzle. */
  interface Method {
    DistanceTable search(Problem problem, LongConsumer progress);

    default long workingBytes() {
      return 0;
    }

    /** How many blocks the certificate takes the states in. */
    int blocks();

    void certify(Problem problem, DistanceTable table, int fromBlock, int toBlock);
  }

  static Method methodFor(Puzzle puzzle) {
    if (puzzle instanceof GraphPuzzle explored) {
      return new ForGraph(explored.graph());
    }
    return puzzle instanceof DialPuzzle dials
        ? new ForDials(dials)
        : new ForPieces((PiecePuzzle) puzzle);
  }

  /** Searches on all cores, and reports how many states it has reached after each level. */
  public static DistanceTable search(Problem problem, LongConsumer progress) {
    return methodFor(problem.puzzle()).search(problem, progress);
  }

  /** The memory that the search needs beside its result. */
  public static long workingBytes(Puzzle puzzle) {
    return methodFor(puzzle).workingBytes();
  }

  private record ForDials(DialPuzzle puzzle) implements Method {
    @Override
    public DistanceTable search(Problem problem, LongConsumer progress) {
      return DialBfs.search(problem, progress);
    }

    @Override
    public long workingBytes() {
      return DialBfs.workingBytes(puzzle);
    }

    @Override
    public int blocks() {
      return Certificate.blockDials(puzzle).size();
    }

    @Override
    public void certify(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
      Certificate.checkDials(problem, table, fromBlock, toBlock);
    }
  }

  private record ForPieces(PiecePuzzle puzzle) implements Method {
    @Override
    public DistanceTable search(Problem problem, LongConsumer progress) {
      return PieceBfs.search(problem, progress);
    }

    @Override
    public int blocks() {
      return new PieceBlocks(puzzle).count();
    }

    @Override
    public void certify(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
      Certificate.checkPieces(problem, table, fromBlock, toBlock);
    }
  }

  /**
   * The distances were found when the puzzle was explored, since its states are numbered by them.
   */
  private record ForGraph(Graph graph) implements Method {
    @Override
    public DistanceTable search(Problem problem, LongConsumer progress) {
      return new DistanceTable(problem.puzzle(), graph.distances());
    }

    @Override
    public int blocks() {
      return (graph.states() - 1) / Certificate.MAX_STATES_PER_BLOCK + 1;
    }

    @Override
    public void certify(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
      Certificate.checkGraph(graph, table, fromBlock, toBlock);
    }
  }
}
