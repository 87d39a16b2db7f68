package clocksaudit.order;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.puzzle.graph.Graph;
import clocksaudit.referee.Board;
import clocksaudit.referee.Hash;
import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the states that are a few moves from solved, before any distance is known. */
sealed interface NearStates extends Serializable {
  /** The solved states, and those one move away. Where there are many, these are the first few. */
  LongStream edges();

  /** How many states are solved or one move away. */
  long withinOneMove();

  /**
   * This many states, with repeats, that are at most so many moves from solved. The key chooses
   * them.
   */
  LongStream random(int count, int moves, long key);

  /** For a puzzle whose moves can be undone. */
  record ByUndoing(Problem problem) implements NearStates {
    @Override
    public LongStream edges() {
      Board board = Board.of(problem);
      LongStream.Builder states = LongStream.builder();
      for (long goal : problem.goals()) {
        states.add(goal);
        IntStream.range(0, problem.puzzle().moveCount())
            .forEach(move -> states.add(board.before(goal, move)));
      }
      return states.build().distinct();
    }

    @Override
    public long withinOneMove() {
      return edges().count();
    }

    /** They come from walks away from the goals. */
    @Override
    public LongStream random(int count, int moves, long key) {
      Board board = Board.of(problem);
      long[] goals = problem.goals();
      long[] walked = new long[count];
      for (int step = 0; step < count; step++) {
        long from = step % moves == 0 ? goals[step / moves % goals.length] : walked[step - 1];
        walked[step] =
            board.before(from, Math.floorMod(Hash.mix(step + key), problem.puzzle().moveCount()));
      }
      return LongStream.of(walked);
    }
  }

  /** For a puzzle whose states are numbered by distance. */
  record ByNumber(Graph graph) implements NearStates {
    private static final int MAX_SOLVED = 8;

    /** This is enough for every neighbour of a single solved board. */
    private static final int MAX_ONE_MOVE_AWAY = PuzzleFile.MAX_MOVES;

    @Override
    public LongStream edges() {
      return LongStream.concat(
          LongStream.range(0, graph.statesWithin(0)).limit(MAX_SOLVED),
          LongStream.range(graph.statesWithin(0), graph.statesWithin(1)).limit(MAX_ONE_MOVE_AWAY));
    }

    @Override
    public long withinOneMove() {
      return graph.statesWithin(1);
    }

    @Override
    public LongStream random(int count, int moves, long key) {
      return LongStream.range(0, count)
          .map(i -> Math.floorMod(Hash.mix(i + key), graph.statesWithin(moves)));
    }
  }
}
