package clocksaudit.judge;

import clocksaudit.problem.format.Format;
import clocksaudit.program.RunResult;
import clocksaudit.puzzle.Answer;
import java.util.ArrayList;
import java.util.List;

/** Reads a run's answers from its output as that comes. It does not judge them. */
final class AnswerReader {
  static final int MAX_ANSWER_BYTES = 1 << 20;

  private final Format format;
  private final int cases;
  private final StringBuilder text = new StringBuilder();
  private final List<Answer> answers = new ArrayList<>();
  private int end;
  private boolean tooLong;

  AnswerReader(Format format, int cases) {
    this.format = format;
    this.cases = cases;
  }

  /**
   * Takes more whole lines, and counts the answers. The last is not in until the program has ended.
   */
  int read(String lines) {
    if (!lines.isEmpty()) {
      text.append(lines);
      readUpTo(cases - 1);
    }
    return answers.size();
  }

  /** Takes the whole output, once the run is over. What came after a time-out is not read. */
  void finish(RunResult run) {
    String output = run.output();
    boolean endedWell = run.ending() == RunResult.Ending.WELL;
    int wholeLines = endedWell ? output.length() : output.lastIndexOf('\n') + 1;
    text.setLength(0);
    text.append(output, 0, wholeLines);
    readUpTo(run.ending() == RunResult.Ending.TIMED_OUT ? 0 : endedWell ? cases : cases - 1);
    text.append(output, wholeLines, output.length());
  }

  private void readUpTo(int count) {
    while (answers.size() < count && !tooLong) {
      Answer answer = new Answer();
      int next = format.read(text, end, answers.size() + 1, cases, answer);
      tooLong = next - end > MAX_ANSWER_BYTES;
      if (next == Format.UNREADABLE || tooLong) {
        return;
      }
      end = next;
      answers.add(answer);
    }
  }

  List<Answer> answers() {
    return answers;
  }

  /** Whether the output for one state is past the limit. */
  boolean hasTooLongAnswer() {
    return tooLong || text.length() - end > MAX_ANSWER_BYTES;
  }

  /** What follows the answers that could be read. */
  String unread() {
    return text.substring(end);
  }
}
