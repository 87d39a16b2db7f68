package clocksaudit.problem.format;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * For a solver that takes and returns Java values. No text passes, so this only words its boards
 * and answers for people.
 *
 * @param testCaseFormat the format of the problem as it was posed
 */
public record ValueFormat(Puzzle puzzle, boolean listsMoves, Format testCaseFormat)
    implements Format {
  private static final Pattern COUNT = Pattern.compile("(\\d{1,3}) moves?");

  private PlainFormat plain() {
    return new PlainFormat(puzzle, Notation.FACES, false);
  }

  /**
   * The numbers that the solver is given: the problem's symbols if they are all whole numbers, and
   * otherwise the faces.
   */
  @Override
  public List<String> symbols() {
    List<String> posed = testCaseFormat.symbols();
    return posed.stream().allMatch(symbol -> symbol.matches("0|-?[1-9]\\d{0,8}"))
        ? posed
        : plain().symbols();
  }

  @Override
  public int cases() {
    return 1;
  }

  @Override
  public String input(long[] states) {
    return Format.board(puzzle.steps(states[0]), symbols(), " ", puzzle.columns()) + "\n";
  }

  @Override
  public String output(long number, Answer answer) {
    return listsMoves || answer.isImpossible()
        ? plain().output(number, answer)
        : Text.count(answer.count(), "move") + "\n";
  }

  @Override
  public int read(CharSequence output, int from, int number, int cases, Answer answer) {
    if (listsMoves) {
      return plain().read(output, from, number, cases, answer);
    }
    Matcher count = COUNT.matcher(output);
    if (!count.matches()) {
      return UNREADABLE;
    }
    answer.setCountOnly(Integer.parseInt(count.group(1)));
    return output.length();
  }
}
