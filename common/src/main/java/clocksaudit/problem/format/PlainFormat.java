package clocksaudit.problem.format;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.Text;
import java.util.List;
import java.util.Locale;

/**
 * The format of a puzzle that no problem file poses. It is lenient, because it serves programs that
 * were written for many judges.
 *
 * @param stream whether a run has many states, with a line for each state and each answer
 */
public record PlainFormat(Puzzle puzzle, Notation notation, boolean stream) implements Format {
  private static final int STATES_PER_STREAM = 16_384;
  private static final int ONE_DIGIT = 9;

  @Override
  public List<String> symbols() {
    return notation.symbols(puzzle);
  }

  @Override
  public int cases() {
    return stream ? STATES_PER_STREAM : 1;
  }

  @Override
  public boolean listsMoves() {
    return true;
  }

  @Override
  public String input(long[] states) {
    List<String> symbols = symbols();
    int perLine = stream ? puzzle.cells() : puzzle.columns();
    StringBuilder input = new StringBuilder();
    for (long state : states) {
      input.append(Format.board(puzzle.steps(state), symbols, " ", perLine)).append('\n');
    }
    return input.toString();
  }

  @Override
  public String output(long number, Answer answer) {
    return answer.text() + "\n";
  }

  @Override
  public int read(CharSequence output, int from, int number, int cases, Answer answer) {
    if (stream && from == output.length()) {
      return UNREADABLE;
    }
    int end = stream ? from : output.length();
    while (end < output.length() && output.charAt(end) != '\n') {
      end++;
    }
    String text = Text.trim(output.subSequence(from, end));
    if (text.equals("-1") || text.toLowerCase(Locale.ROOT).equals(Answer.IMPOSSIBLE)) {
      answer.setImpossible();
    } else if (!readMoves(text, answer)) {
      answer.setFault(MismatchKind.MALFORMED, text);
    }
    return Math.min(end + 1, output.length());
  }

  private boolean readMoves(String text, Answer answer) {
    int moveCount = puzzle.moveCount();
    int number = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Text.isSpace(c)) {
        continue;
      }
      number = 10 * number + (c - '0');
      if (c < '0' || c > '9' || number > moveCount) {
        return false;
      }
      if (moveCount <= ONE_DIGIT || i + 1 == text.length() || Text.isSpace(text.charAt(i + 1))) {
        if (number == 0) {
          return false;
        }
        answer.add(number - 1, 1);
        number = 0;
      }
    }
    return true;
  }
}
