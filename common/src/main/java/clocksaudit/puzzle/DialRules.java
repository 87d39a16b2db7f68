package clocksaudit.puzzle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Dials that a move may turn by any of the amounts in {@code turns}. Every board is a state. */
final class DialRules implements GraphPuzzle.FileRules {
  private final DialPuzzle dials;
  private final List<Integer> turns;
  private final int[][] turned;

  /** For each number of turns and code, the code after those turns. */
  private final int[][] codeAfter;

  private final int goal;

  DialRules(DialPuzzle dials, List<Integer> turns) {
    this.dials = dials;
    this.turns = turns;
    List<Integer> numbers = numbers();
    List<Integer> faces = dials.faces();
    goal = numbers.indexOf(faces.get(0));
    turned =
        dials.moves().stream()
            .map(move -> move.stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
    codeAfter = new int[turns.size()][faces.size()];
    for (int turn = 0; turn < codeAfter.length; turn++) {
      for (int steps = 0; steps < faces.size(); steps++) {
        int after = Math.floorMod(steps + turns.get(turn), faces.size());
        codeAfter[turn][numbers.indexOf(faces.get(steps))] = numbers.indexOf(faces.get(after));
      }
    }
  }

  @Override
  public int moveCount() {
    return turned.length * codeAfter.length;
  }

  /** Every combination of faces is a start, so the indexes of the faces can serve as codes. */
  @Override
  public void forEachStart(Consumer<int[]> action) {
    LongStream.range(0, dials.states()).forEach(state -> action.accept(dials.steps(state)));
  }

  @Override
  public boolean move(int[] board, int move, int[] result) {
    System.arraycopy(board, 0, result, 0, board.length);
    for (int dial : turned[move / codeAfter.length]) {
      result[dial] = codeAfter[move % codeAfter.length][board[dial]];
    }
    return true;
  }

  @Override
  public boolean isSolved(int[] board) {
    for (int code : board) {
      if (code != goal) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String text() {
    return dials.text() + "turns = " + turns + "\n";
  }

  @Override
  public Appearance appearance() {
    return dials.appearance();
  }

  @Override
  public List<String> moveLines() {
    List<String> moves = new ArrayList<>();
    for (int move = 0; move < turned.length; move++) {
      for (int turn : turns) {
        moves.add(PuzzleDescription.dialsOf(dials, move) + " by " + turn);
      }
    }
    return PuzzleDescription.numbered("The dials that it turns, and by how many steps", moves);
  }
}
