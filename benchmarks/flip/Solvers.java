import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Solvers for the audits that fail, and for one that is all start-up. */
public final class Solvers {
  private Solvers() {}

  /** Gives up on one board, which is one move from solved and so in every sample. */
  public static final class FaultyOnce implements Function<int[], int[]> {
    private final ChaseLights right = new ChaseLights();

    @Override
    public int[] apply(int[] board) {
      int[] moves = right.apply(board);
      return moves != null && moves.length == 1 && moves[0] == 7 ? null : moves;
    }
  }

  /** Leaves out the last move on half of the solvable boards. */
  public static final class FaultyOften implements Function<int[], int[]> {
    private final ChaseLights right = new ChaseLights();

    @Override
    public int[] apply(int[] board) {
      int[] moves = right.apply(board);
      return moves != null && board[12] == 1 ? Arrays.copyOf(moves, moves.length - 1) : moves;
    }
  }

  /** Says at once that any board needs nine moves. */
  public static final class FaultyGuess implements ToIntFunction<int[]> {
    @Override
    public int applyAsInt(int[] board) {
      return 9;
    }
  }
}
