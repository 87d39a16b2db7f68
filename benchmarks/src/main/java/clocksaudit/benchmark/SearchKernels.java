package clocksaudit.benchmark;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.bfs.Bfs;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The time to find every distance of Lights Out 5x5. */
@State(Scope.Thread)
public class SearchKernels {
  private final DialPuzzle puzzle = (DialPuzzle) PuzzleFile.load("lights-out-5x5");

  @Benchmark
  public Distances bitsets() {
    return Bfs.search(Problem.of(puzzle), reached -> {});
  }

  /** The baseline. With two faces, a move is its own undoing. */
  @Benchmark
  public byte[] queue() {
    int[] keys =
        IntStream.range(0, puzzle.moveCount()).map(move -> (int) puzzle.key(move)).toArray();
    byte[] distances = new byte[(int) puzzle.states()];
    Arrays.fill(distances, (byte) -1);
    distances[0] = 0;
    int[] queue = new int[(int) puzzle.states()];
    for (int head = 0, tail = 1; head < tail; head++) {
      int state = queue[head];
      for (int key : keys) {
        if (distances[state ^ key] < 0) {
          distances[state ^ key] = (byte) (distances[state] + 1);
          queue[tail++] = state ^ key;
        }
      }
    }
    return distances;
  }
}
