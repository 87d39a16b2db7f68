package clocksaudit.puzzle;

import static java.util.stream.Collectors.joining;

import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The lines with which {@code describe} shows a puzzle. */
final class PuzzleDescription {
  private PuzzleDescription() {}

  static List<String> ofDials(DialPuzzle puzzle) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Faces   "
            + puzzle.faces().stream().map(Object::toString).collect(joining(" "))
            + " (in turning order; the first is the goal)");
    lines.addAll(List.of("States  " + Text.count(puzzle.states()), ""));
    lines.addAll(
        Text.grid(
            IntStream.range(0, puzzle.cells()).mapToObj(puzzle::cellName).toList(),
            puzzle.columns()));
    String row = "%4s  %" + Math.max(10, Long.toString(puzzle.states()).length()) + "s  %s";
    lines.addAll(List.of("", String.format(Locale.ROOT, row, "Move", "Key", "Dials")));
    for (int move = 0; move < puzzle.moveCount(); move++) {
      lines.add(String.format(Locale.ROOT, row, move + 1, puzzle.key(move), dialsOf(puzzle, move)));
    }
    return lines;
  }

  /** Words such as "3 or 6 in row 1 column 2". */
  static String ofCell(String shown, int cell, int columns) {
    return "%s in row %s column %s".formatted(shown, cell / columns + 1, cell % columns + 1);
  }

  static String dialsOf(DialPuzzle puzzle, int move) {
    return puzzle.moves().get(move).stream()
        .map(puzzle::cellName)
        .collect(joining(puzzle.hasLetters() ? "" : " "));
  }

  /** How many states there are, and a solved board, above these lines about the moves. */
  static List<String> of(Puzzle puzzle, long solvable, List<String> moves) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "States  %s, of which %s are solvable"
            .formatted(Text.count(puzzle.states()), Text.count(solvable)));
    lines.addAll(
        List.of(
            "", puzzle.appearance().solved().isEmpty() ? "A solved board:" : "The solved board:"));
    List<String> solved =
        IntStream.of(puzzle.steps(0))
            .mapToObj(steps -> puzzle.faces().get(steps).toString())
            .toList();
    lines.addAll(Text.grid(solved, puzzle.columns()));
    lines.add("");
    lines.addAll(moves);
    return lines;
  }

  static List<String> ofMoves(PiecePuzzle.Moves moves, List<Integer> faces) {
    if (moves instanceof PiecePuzzle.Slides slides) {
      return numbered(
          "The blank, which is %s, goes".formatted(faces.get(slides.blank())),
          slides.directions().stream().map(Object::toString).toList());
    }
    return numbered(
        "For each cell, the cell whose piece moves into it",
        PuzzleFile.fromOne(((PiecePuzzle.Permutations) moves).sources()).stream()
            .map(cells -> cells.stream().map(Object::toString).collect(joining(" ")))
            .toList());
  }

  static List<String> numbered(String heading, List<String> moves) {
    List<String> lines = new ArrayList<>(List.of("Move  " + heading));
    for (String move : moves) {
      lines.add("%4s  %s".formatted(lines.size(), move));
    }
    return lines;
  }
}
