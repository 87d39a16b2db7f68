package clocksaudit.problem.format;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.Text;
import java.util.List;

/**
 * For a solver that takes and returns Java values. No text passes, so this only words its boards
 * and answers for people.
 */
public record ValueFormat(Puzzle puzzle, boolean listsMoves) implements Format {
  private PlainFormat plain() {
    return new PlainFormat(puzzle, Notation.FACES, false);
  }

  @Override
  public List<String> symbols() {
    return plain().symbols();
  }

  @Override
  public int cases() {
    return 1;
  }

  @Override
  public String input(long[] states) {
    return plain().input(states);
  }

  @Override
  public String output(long number, Answer answer) {
    return listsMoves || answer.isImpossible()
        ? plain().output(number, answer)
        : Text.count(answer.count(), "move") + "\n";
  }

  @Override
  public int read(CharSequence output, int from, int number, int cases, Answer answer) {
    return listsMoves ? plain().read(output, from, number, cases, answer) : UNREADABLE;
  }
}
