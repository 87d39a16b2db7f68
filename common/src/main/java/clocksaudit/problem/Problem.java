package clocksaudit.problem;

import clocksaudit.problem.format.Format;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.problem.format.ValueFormat;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.Puzzle;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A puzzle with rules and a format. A puzzle that no problem file poses is a problem too, with the
 * puzzle's name and the lenient {@link PlainFormat}.
 *
 * @param channels where a program reads and writes, which options may have changed
 */
public record Problem(
    Puzzle puzzle, Rules rules, Format format, Channels channels, Definition definition)
    implements Serializable {
  /**
   * The problem as it was defined.
   *
   * @param text the whole problem file, which is empty for a plain puzzle
   */
  public record Definition(String name, String text, Channels channels) implements Serializable {}

  /** A plain puzzle: one goal, the lowest moves, a state in each run, stdin and stdout. */
  public static Problem of(Puzzle puzzle) {
    return new Problem(
        puzzle,
        new Rules(Rules.Goal.FIRST_FACE, Rules.Ties.LOWEST, Rules.NO_MOVE_LIMIT, false, false),
        new PlainFormat(puzzle, Notation.FACES, false),
        Channels.STANDARD,
        new Definition(puzzle.name(), "", Channels.STANDARD));
  }

  public Problem with(Rules other) {
    return new Problem(puzzle, other, format, channels, definition);
  }

  public Problem with(Format other) {
    return new Problem(puzzle, rules, other, channels, definition);
  }

  public Problem with(Channels other) {
    return new Problem(puzzle, rules, format, other, definition);
  }

  public String name() {
    return definition.name;
  }

  public boolean isPlain() {
    return definition.text.isEmpty();
  }

  /**
   * The same rules, for a solver that returns moves or a count as Java values. A problem that asks
   * only for a count has no rule on ties.
   */
  public Problem forValues(boolean moves) {
    return with(new ValueFormat(puzzle, moves, format))
        .with(format.listsMoves() ? rules : rules.with(Rules.Ties.ANY));
  }

  /**
   * Unless a problem file asks for the lowest, a user's solver of a puzzle of pieces may give any
   * shortest answer.
   */
  public Problem forUsersSolver() {
    return isPlain() && !puzzle.movesCommute() ? with(rules.with(Rules.Ties.ANY)) : this;
  }

  /**
   * Whether options on the command line can ask for it. A stream uses stdin and stdout, and options
   * can rename a problem's input or output file, but cannot replace it with stdin or stdout.
   */
  public boolean isExpressibleAsOptions() {
    boolean streamWithFiles =
        isPlain() && format.cases() > 1 && !channels.equals(Channels.STANDARD);
    return !streamWithFiles
        && (definition.channels.reads() == null || channels.reads() != null)
        && (definition.channels.writes() == null || channels.writes() != null);
  }

  /** How many states are solved. */
  public long goalCount() {
    return rules.anyFace() ? puzzle.faceCount() : puzzle.solvedStates();
  }

  /** The solved states, ascending. A class may have millions, so ask only where they are few. */
  public long[] goals() {
    return rules.anyFace()
        ? IntStream.range(0, puzzle.faceCount()).mapToLong(dialPuzzle()::allAt).toArray()
        : LongStream.range(0, puzzle.solvedStates()).toArray();
  }

  /** For code that is given only puzzles of dials. */
  public DialPuzzle dialPuzzle() {
    return (DialPuzzle) puzzle;
  }

  /** Problems with equal keys have the same distances. */
  public Object distanceKey() {
    return List.of(puzzle, rules.goal());
  }
}
