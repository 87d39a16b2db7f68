package clocksaudit.problem;

import clocksaudit.problem.format.Format;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.puzzle.Puzzle;
import java.io.Serializable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A puzzle with rules and a format.
 *
 * @param file the problem file that it comes from, or null for a puzzle as it stands
 */
public record Problem(
    Puzzle puzzle, Rules rules, Format format, Channels channels, @Nullable Origin file)
    implements Serializable {
  /** A problem file's name for the problem, its whole text, and the channels that it sets. */
  public record Origin(String name, String text, Channels channels) implements Serializable {}

  /** A puzzle as it stands: one goal, the lowest moves, a state in each run, stdin and stdout. */
  public static Problem of(Puzzle puzzle) {
    return new Problem(
        puzzle,
        new Rules(false, Rules.Ties.LOWEST, Rules.NO_LONGEST, false, false),
        new PlainFormat(puzzle, Notation.FACES, false),
        Channels.STANDARD,
        null);
  }

  public Problem with(Rules other) {
    return new Problem(puzzle, other, format, channels, file);
  }

  public Problem with(Format other) {
    return new Problem(puzzle, rules, other, channels, file);
  }

  public Problem with(Channels other) {
    return new Problem(puzzle, rules, format, other, file);
  }

  /** A stream uses stdin and stdout, and a problem's file can be renamed but not taken away. */
  public boolean canBeAskedFor() {
    if (file == null) {
      return format.cases() == 1 || channels.equals(Channels.STANDARD);
    }
    return (file.channels().reads() == null || channels.reads() != null)
        && (file.channels().writes() == null || channels.writes() != null);
  }

  /** The solved states, ascending. */
  public long[] goals() {
    return IntStream.range(0, rules.anyFace() ? puzzle.faceCount() : 1)
        .mapToLong(puzzle::allAt)
        .toArray();
  }

  public String name() {
    return file == null ? puzzle.name() : file.name();
  }
}
