/** Each student writes a class Solver that implements this, and any other classes that it needs. */
public interface PuzzleSolver {
  /** The fewest moves that solve the board, or -1. The tiles are in reading order, with 0 blank. */
  int fewestMoves(int[] tiles);
}
