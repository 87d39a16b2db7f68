package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;

/** Distances as the BFS leaves them: a byte for each state. */
public final class DistanceTable implements Distances {
  /** The byte of an unsolvable state. No true distance in a table is this large. */
  public static final int NONE = 255;

  private final byte[] table;
  private final int parts;
  private final long solvable;

  /** Takes over the table. */
  public DistanceTable(Puzzle puzzle, byte[] table) {
    this.table = table;
    this.parts = Bfs.methodFor(puzzle).blocks();
    int count = 0;
    for (byte distance : table) {
      count += distance == (byte) NONE ? 0 : 1;
    }
    solvable = count;
  }

  @Override
  public int of(long state) {
    int entry = entry((int) state);
    return entry == NONE ? UNSOLVABLE : entry;
  }

  int entry(int state) {
    return Byte.toUnsignedInt(table[state]);
  }

  @Override
  public long solvableStates() {
    return solvable;
  }

  @Override
  public int parts() {
    return parts;
  }

  @Override
  public void certify(Problem problem, int fromPart, int toPart) {
    Bfs.methodFor(problem.puzzle()).certify(problem, this, fromPart, toPart);
  }
}
