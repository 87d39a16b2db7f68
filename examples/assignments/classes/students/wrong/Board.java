import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The tiles in reading order, with 0 for the blank. */
record Board(List<Integer> tiles) {
  int manhattan() {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
      sum += tiles.get(cell) == 0 ? 0 : distance(cell, tiles.get(cell) - 1);
    }
    return sum;
  }

  boolean isSolvable() {
    int inversions = 0;
    for (int cell = 0; cell < 9; cell++) {
      for (int later : tiles.subList(cell + 1, 9)) {
        inversions += later != 0 && later < tiles.get(cell) ? 1 : 0;
      }
    }
    return inversions % 2 == 0;
  }

  List<Board> neighbours() {
    List<Board> boards = new ArrayList<>();
    int blank = tiles.indexOf(0);
    for (int cell = 0; cell < 9; cell++) {
      if (distance(cell, blank) == 1) {
        List<Integer> after = new ArrayList<>(tiles);
        Collections.swap(after, cell, blank);
        boards.add(new Board(after));
      }
    }
    return boards;
  }

  private static int distance(int cell, int other) {
    return Math.abs(cell / 3 - other / 3) + Math.abs(cell % 3 - other % 3);
  }
}
