package clocksaudit.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Solvers of the 8-puzzle with the faults that students' solvers have. */
@Timeout(300)
class EightPuzzleTest {
  private static final ClocksAudit AUDIT = ClocksAudit.puzzle("eight").sample(200).anyShortest();
  private static final int[] WAYS = {3, -1, 1, -3};

  @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared.
  private record Node(List<Integer> board, int[] moves, int estimate) {}

  /** A* with this multiple of the Manhattan distance. */
  private static int[] search(int[] pieces, int weight) {
    int inversions = 0;
    for (int i = 0; i < 81; i++) {
      inversions += i / 9 < i % 9 && pieces[i / 9] > pieces[i % 9] && pieces[i % 9] > 0 ? 1 : 0;
    }
    Set<List<Integer>> closed = new HashSet<>();
    PriorityQueue<Node> open = new PriorityQueue<>(Comparator.comparingInt(Node::estimate));
    open.add(new Node(IntStream.of(pieces).boxed().toList(), new int[0], 0));
    while (inversions % 2 == 0) {
      Node node = open.remove();
      if (manhattan(node.board) == 0) {
        return node.moves;
      }
      int blank = node.board.indexOf(0);
      for (int move = 0; move < 4 && !closed.contains(node.board); move++) {
        int target = blank + WAYS[move];
        if (target >= 0 && target < 9 && (target / 3 == blank / 3 || target % 3 == blank % 3)) {
          List<Integer> board = new ArrayList<>(node.board);
          Collections.swap(board, blank, target);
          int[] moves =
              IntStream.concat(IntStream.of(node.moves), IntStream.of(move + 1)).toArray();
          open.add(new Node(board, moves, moves.length + weight * manhattan(board)));
        }
      }
      closed.add(node.board);
    }
    return null;
  }

  private static int manhattan(List<Integer> board) {
    return IntStream.range(0, 9)
        .filter(cell -> board.get(cell) > 0)
        .map(
            cell ->
                Math.abs(cell / 3 - (board.get(cell) - 1) / 3)
                    + Math.abs(cell % 3 - (board.get(cell) - 1) % 3))
        .sum();
  }

  @Test
  void noRuleOnTiesAppliesUnlessAProblemAsksForOne() {
    ClocksAudit.puzzle("eight").sample(200).assertMoves(pieces -> search(pieces, 1));
  }

  @Test
  void theMessageNamesTheFirstMoveThatDoesNotLeadCloser() {
    assertThatThrownBy(() -> AUDIT.assertMoves(pieces -> search(pieces, 5)))
        .hasMessageContaining("is the first that does not lead closer");
  }

  @Test
  void aStarPassesUnlessItsHeuristicOverestimates() {
    assertThat(AUDIT.assertMoves(pieces -> search(pieces, 1)).maxLength()).isEqualTo(31);
    assertThatThrownBy(() -> AUDIT.assertMoves(pieces -> search(pieces, 2)))
        .hasMessageContaining("Uses more moves than it needs");
    ClocksAudit anyLength = ClocksAudit.problem("poj-1077").sample(200);
    assertThat(anyLength.assertMoves(pieces -> search(pieces, 2)).maxLength()).isGreaterThan(31);
    assertThatThrownBy(() -> anyLength.anyShortest().assertMoves(pieces -> search(pieces, 2)))
        .isInstanceOf(AssertionError.class);
  }

  @ParameterizedTest
  @CsvSource({
    "true, false, would be right with each direction reversed.",
    "false, true, would be right in reverse order.",
    "true, true, the path from the solved board"
  })
  void aPathThatIsWrittenBackwardsIsRecognised(boolean directions, boolean order, String words) {
    assertThatThrownBy(
            () ->
                AUDIT.assertMoves(
                    pieces -> {
                      int[] moves = search(pieces, 1);
                      return moves == null
                          ? null
                          : IntStream.range(0, moves.length)
                              .map(i -> moves[order ? moves.length - 1 - i : i])
                              .map(move -> directions ? 5 - move : move)
                              .toArray();
                    }))
        .hasMessageContaining(words);
  }

  @Test
  void aPatternNamesTheCellAndThePieceAndNothingThatFollowsFromThem() {
    assertThatThrownBy(
            () ->
                AUDIT
                    .sample(2000)
                    .assertMoves(pieces -> pieces[0] == 0 ? new int[0] : search(pieces, 1)))
        .hasMessageContaining("Every failing board has the blank in cell 1. All ");
  }
}
