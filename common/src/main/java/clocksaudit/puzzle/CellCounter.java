package clocksaudit.puzzle;

/** Counts, over many states, how often each cell has each of its steps. */
public interface CellCounter {
  /** Adds the first so many of these states. */
  void add(long[] states, int count);

  /** By cell, and then by steps. */
  long[][] counts();

  /** For any puzzle, by making each board. */
  static CellCounter ofBoards(Puzzle puzzle) {
    long[][] counts = new long[puzzle.cells()][puzzle.faceCount()];
    int[] steps = new int[puzzle.cells()];
    return new CellCounter() {
      @Override
      public void add(long[] states, int count) {
        for (int i = 0; i < count; i++) {
          puzzle.steps(states[i], steps);
          for (int cell = 0; cell < steps.length; cell++) {
            counts[cell][steps[cell]]++;
          }
        }
      }

      @Override
      public long[][] counts() {
        return counts;
      }
    };
  }
}
