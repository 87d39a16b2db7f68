package clocksaudit.problem.format;

import clocksaudit.puzzle.Answer;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** Stands between states and a program: states to its input, and its output to answers. */
public sealed interface Format extends Serializable permits PlainFormat, JudgeFormat, ValueFormat {
  /** What {@link #read} returns when there is no answer to read. */
  int UNREADABLE = -1;

  /** How each face is written, in turning order. */
  List<String> symbols();

  /** The most states in one run. */
  int cases();

  /** Whether an answer says which moves to make, and not just how many. */
  boolean listsMoves();

  default String moveName(int move) {
    return Integer.toString(move + 1);
  }

  /** The format in which test cases are written. */
  default Format testCaseFormat() {
    return this;
  }

  /** The whole input of one run. */
  String input(long[] states);

  /** The output for one case of a run, counted from 1, with its line end. */
  String output(long number, Answer answer);

  /**
   * Reads one case of a run's output into a cleared answer, and returns where that case ends.
   *
   * @param cases how many cases the run has
   */
  int read(CharSequence output, int from, int number, int cases, Answer answer);

  /** The answer with which the output of a run of one case starts, if it can be read. */
  default Optional<Answer> readOne(String output) {
    Answer answer = new Answer();
    return read(output, 0, 1, 1, answer) == UNREADABLE ? Optional.empty() : Optional.of(answer);
  }

  /**
   * What is wrong with the white space of a run's whole output, from which these answers were read.
   * Most formats accept any.
   */
  default Optional<String> whiteSpaceFault(String output, List<Answer> answers) {
    return Optional.empty();
  }

  /** Whether the two have the same input and the same answers. */
  default boolean asksTheSameAs(Format other) {
    return equals(other);
  }

  /** The dials in reading order, with this many on a line, and no line end after the last. */
  static String board(int[] steps, List<String> symbols, String separator, int perLine) {
    StringBuilder text = new StringBuilder(3 * steps.length);
    for (int dial = 0; dial < steps.length; dial++) {
      text.append(dial == 0 ? "" : dial % perLine == 0 ? "\n" : separator);
      text.append(symbols.get(steps[dial]));
    }
    return text.toString();
  }
}
