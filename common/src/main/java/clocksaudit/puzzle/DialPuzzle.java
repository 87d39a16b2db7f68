package clocksaudit.puzzle;

import clocksaudit.text.Text;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A board of dials, and the moves that turn them. A state is the number whose digits are the dials'
 * steps, first dial highest.
 *
 * @param faces what a dial shows, in turning order from the goal
 * @param moves for each move, the dials that it turns one step, ascending
 */
public record DialPuzzle(
    String name, int rows, int columns, List<Integer> faces, List<List<Integer>> moves)
    implements Puzzle {
  static final int LETTERS = 26;

  @Override
  public int moveCount() {
    return moves.size();
  }

  @Override
  public long states() {
    return statesOf(cells());
  }

  /** How many states this many dials have. */
  public long statesOf(int dials) {
    long states = 1;
    for (int dial = 0; dial < dials; dial++) {
      states = Math.multiplyExact(states, faceCount());
    }
    return states;
  }

  /** The most dials that together have no more than this many states. */
  public int dialsWithin(int states) {
    int dials = 0;
    while (dials < cells() && statesOf(dials + 1) <= states) {
      dials++;
    }
    return dials;
  }

  /** What one step of this dial adds to a state's number. */
  public long weight(int dial) {
    return statesOf(cells() - 1 - dial);
  }

  /** The number of the state in which just this move's dials are one step on. */
  public long key(int move) {
    return moves.get(move).stream().mapToLong(this::weight).sum();
  }

  @Override
  public void steps(long state, int[] steps) {
    int faceCount = faceCount();
    long rest = state;
    if (Integer.bitCount(faceCount) == 1) {
      // Dividing would cost more than a light solver does.
      int bits = Integer.numberOfTrailingZeros(faceCount);
      for (int dial = cells() - 1; dial >= 0; dial--, rest >>>= bits) {
        steps[dial] = (int) rest & (faceCount - 1);
      }
      return;
    }
    for (int dial = cells() - 1; dial >= 0; dial--) {
      steps[dial] = (int) (rest % faceCount);
      rest /= faceCount;
    }
  }

  @Override
  public long state(int[] steps) {
    long state = 0;
    for (int step : steps) {
      state = state * faceCount() + step;
    }
    return state;
  }

  /** The state in which every dial has these steps. */
  public long allAt(int steps) {
    return (states() - 1) / (faceCount() - 1) * steps;
  }

  /** Whether there are letters enough to name the dials, which otherwise go by number. */
  public boolean hasLetters() {
    return cells() <= LETTERS;
  }

  @Override
  public String cellName(int dial) {
    return hasLetters() ? Character.toString('A' + dial) : Integer.toString(dial + 1);
  }

  @Override
  public boolean isBoard(int[] steps) {
    return true;
  }

  @Override
  public int maxDistance() {
    return moveCount() * (faceCount() - 1);
  }

  /** The boards of one face, and those with one dial off. */
  @Override
  public LongStream simpleStates() {
    return LongStream.concat(
        IntStream.range(0, faceCount()).mapToLong(this::allAt),
        LongStream.range(1, faceCount())
            .flatMap(steps -> IntStream.range(0, cells()).mapToLong(dial -> steps * weight(dial))));
  }

  @Override
  public String describe(int cell, List<Integer> steps, List<String> symbols) {
    String faces = Text.list(steps.stream().map(symbols::get).toList(), "or");
    // Only The Clocks has letters for its dials in its statement.
    return name.equals("clocks")
        ? "dial %s at %s".formatted(cellName(cell), faces)
        : PuzzleDescription.ofCell(faces, cell, columns);
  }

  @Override
  public boolean movesCommute() {
    return true;
  }

  @Override
  public String text() {
    return PuzzleFile.heading(name, rows, columns)
        + "faces = %s\nmoves = %s\n".formatted(faces, PuzzleFile.fromOne(moves));
  }

  @Override
  public Appearance appearance() {
    return new Appearance(
        rows, columns, faces, Collections.nCopies(cells(), faces.get(0)), null, true, List.of());
  }

  @Override
  public List<String> description() {
    return PuzzleDescription.ofDials(this);
  }

  @Override
  public BoardReader reader(int[] shownBySteps) {
    return new DialGroups(this).reader(shownBySteps);
  }

  @Override
  public CellCounter newCellCounter() {
    return new DialGroups(this).counter();
  }
}
