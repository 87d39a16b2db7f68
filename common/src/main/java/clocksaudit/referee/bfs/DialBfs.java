package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.referee.DialRange;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Breadth-first search outwards from the solved states, on bitsets. A state joins the next level
 * when some move takes it to a state already reached, so the search undoes moves without ever
 * subtracting.
 *
 * <p>The last dials pick a bit of a word, the middle ones a word of a row, and the first ones a
 * row. A move maps whole rows to rows and whole words to words, and rotates the bits in a word.
 */
final class DialBfs {

  private static final int MAX_WORDS_PER_ROW = 1024;

  private final DialPuzzle puzzle;
  private final DialRange rowDials;
  private final int[][] wordAfterMove;
  private final int wordsPerRow;
  private final int statesPerWord;
  private final List<List<Rotation>> rotations;
  private final byte[] table;

  /** One step of a dial that lies within the word. The mask has the states at its last face. */
  private record Rotation(int weight, int wrap, long lastFace) {
    /** Moves each bit to the state one step before its own. */
    void undo(long[] words) {
      for (int i = 0; i < words.length; i++) {
        words[i] = ((words[i] >>> weight) & ~lastFace) | ((words[i] << wrap) & lastFace);
      }
    }
  }

  private DialBfs(DialPuzzle puzzle) {
    this.puzzle = puzzle;
    int firstBitDial = puzzle.cells() - puzzle.dialsWithin(Long.SIZE);
    int firstWordDial = Math.max(0, firstBitDial - puzzle.dialsWithin(MAX_WORDS_PER_ROW));
    DialRange wordDials = new DialRange(puzzle, firstWordDial, firstBitDial);
    rowDials = new DialRange(puzzle, 0, firstWordDial);
    wordAfterMove = wordDials.table();
    wordsPerRow = wordDials.size();
    statesPerWord = statesPerWord(puzzle);
    rotations =
        puzzle.moves().stream()
            .map(
                dials ->
                    dials.stream()
                        .filter(dial -> dial >= firstBitDial)
                        .map(this::rotation)
                        .toList())
            .toList();
    table = new byte[Math.toIntExact(puzzle.states())];
  }

  static DistanceTable search(Problem problem, LongConsumer progress) {
    DialPuzzle puzzle = problem.dialPuzzle();
    return new DistanceTable(puzzle, new DialBfs(puzzle).levels(problem.goals(), progress));
  }

  static long workingBytes(DialPuzzle puzzle) {
    return 2L * Long.BYTES * (puzzle.states() / statesPerWord(puzzle));
  }

  private static int statesPerWord(DialPuzzle puzzle) {
    return (int) puzzle.statesOf(puzzle.dialsWithin(Long.SIZE));
  }

  private Rotation rotation(int dial) {
    int weight = (int) puzzle.weight(dial);
    int last = puzzle.faceCount() - 1;
    long lastFace =
        IntStream.range(0, statesPerWord)
            .filter(state -> state / weight % puzzle.faceCount() == last)
            .mapToLong(state -> 1L << state)
            .sum();
    return new Rotation(weight, weight * last, lastFace);
  }

  private byte[] levels(long[] goals, LongConsumer progress) {
    Arrays.fill(table, (byte) DistanceTable.NONE);
    Level level = new Level();
    Level spare = new Level();
    for (long goal : goals) {
      int word = (int) (goal / statesPerWord);
      table[(int) goal] = 0;
      level.reached[word / wordsPerRow][word % wordsPerRow] |= 1L << (goal % statesPerWord);
      level.frontierSizes[word / wordsPerRow]++;
    }
    long total = 0;
    for (long found = goals.length; found > 0; ) {
      total += found;
      progress.accept(total);
      Level last = level;
      Level next = spare;
      next.distance = last.distance + 1;
      IntStream.range(0, rowDials.size()).parallel().forEach(row -> advance(row, last, next));
      found = IntStream.of(next.frontierSizes).asLongStream().sum();
      level = next;
      spare = last;
    }
    return table;
  }

  /** The states within some distance, and how many in each row are at just that distance. */
  private final class Level {
    final long[][] reached = new long[rowDials.size()][wordsPerRow];
    final int[] frontierSizes = new int[rowDials.size()];
    int distance;
  }

  private void advance(int row, Level last, Level next) {
    long[] reached = next.reached[row];
    System.arraycopy(last.reached[row], 0, reached, 0, wordsPerRow);
    long[] turned = new long[wordsPerRow];
    for (int move = 0; move < wordAfterMove.length; move++) {
      int source = rowDials.turn(row, move);
      if (last.frontierSizes[source] > 0) {
        gather(last.reached[source], wordAfterMove[move], turned);
        for (Rotation rotation : rotations.get(move)) {
          rotation.undo(turned);
        }
        merge(turned, reached);
      }
    }
    next.frontierSizes[row] = record(row, last.reached[row], reached, (byte) next.distance);
  }

  private static void gather(long[] words, int[] order, long[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = words[order[i]];
    }
  }

  private static void merge(long[] words, long[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] |= words[i];
    }
  }

  private int record(int row, long[] before, long[] after, byte distance) {
    int found = 0;
    for (int word = 0; word < wordsPerRow; word++) {
      int first = (row * wordsPerRow + word) * statesPerWord;
      for (long bits = after[word] & ~before[word]; bits != 0; bits &= bits - 1) {
        table[first + Long.numberOfTrailingZeros(bits)] = distance;
        found++;
      }
    }
    return found;
  }
}
