import course.MinQueue;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** A* with the Manhattan distance. */
public final class Solver implements PuzzleSolver {
  private record Node(Board board, int moves) {}

  @Override
  public int fewestMoves(int[] tiles) {
    Node node = new Node(new Board(IntStream.of(tiles).boxed().toList()), 0);
    if (!node.board.isSolvable()) {
      return -1;
    }
    MinQueue<Node> queue = new MinQueue<>();
    Set<Board> expanded = new HashSet<>();
    for (; node.board.manhattan() > 0; node = queue.removeFirst()) {
      if (expanded.add(node.board)) {
        for (Board next : node.board.neighbours()) {
          queue.add(new Node(next, node.moves + 1), node.moves + 1 + next.manhattan());
        }
      }
    }
    return node.moves;
  }
}
