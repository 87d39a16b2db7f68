package clocksaudit.program.judge;

import clocksaudit.problem.format.Format;
import clocksaudit.program.launch.CrashCause;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a run's answers from its output as that comes. It does not judge them. */
final class AnswerReader implements Runner.AnswerCounter {
  static final int MAX_ANSWER_BYTES = 1 << 20;

  private final Format format;
  private final int cases;
  private final StringBuilder text = new StringBuilder();
  private final List<Answer> answers = new ArrayList<>();
  private int end;
  private boolean tooLong;
  private boolean lastAnswerHasNoText;

  AnswerReader(Format format, int cases) {
    this.format = format;
    this.cases = cases;
  }

  /** The last answer is never counted, so that the time limit runs until the program exits. */
  @Override
  public int count(String newLines) {
    if (!newLines.isEmpty()) {
      text.append(newLines);
      readUpTo(cases - 1);
    }
    return answers.size();
  }

  /** Takes the whole output, once the run is over, and returns all the answers in it. */
  List<Answer> finish(String output, boolean endedWell) {
    int wholeLines = endedWell ? output.length() : output.lastIndexOf('\n') + 1;
    text.setLength(0);
    text.append(output, 0, wholeLines);
    readUpTo(endedWell ? cases : cases - 1);
    text.append(output, wholeLines, output.length());
    return answers;
  }

  private void readUpTo(int count) {
    while (answers.size() < count && !tooLong) {
      Answer answer = new Answer();
      int next = format.read(text, end, answers.size() + 1, cases, answer);
      tooLong = next - end > MAX_ANSWER_BYTES;
      if (next == Format.UNREADABLE || tooLong) {
        return;
      }
      lastAnswerHasNoText = next == end;
      end = next;
      answers.add(answer);
    }
  }

  /** Whether the output for one state is past the limit. */
  boolean hasTooLongAnswer() {
    return tooLong || text.length() - end > MAX_ANSWER_BYTES;
  }

  /** At the end of the output, a missing line is read as an answer with no moves. */
  boolean lacksLastLine() {
    return lastAnswerHasNoText;
  }

  boolean endsWithBlankLine() {
    return text.indexOf("\n", end) >= 0;
  }

  /** Why the output of a run that ended well is not one answer for each state, if it is not. */
  Optional<JudgedAnswer> formatFault(RunResult run) {
    String unread = text.substring(end);
    boolean isAllRead = unread.matches("\\s*");
    String why;
    String cause =
        run.output().isEmpty()
            ? CrashCause.namedError(run.stderr())
                .map(error -> "it throws " + error)
                .orElse("its output is empty")
            : null;
    if (answers.size() < cases) {
      why =
          isAllRead
              ? "it gave %s for %s"
                  .formatted(Text.count(answers.size(), "answer"), Text.count(cases, "state"))
              : "its answer is not in the problem's format";
    } else if (!isAllRead) {
      why = "it wrote %s after its last answer".formatted(Text.quote(unread.strip()));
    } else {
      why = format.whiteSpaceFault(run.output(), answers).orElse(null);
      cause = cause == null ? why : cause;
    }
    return why == null
        ? Optional.empty()
        : Optional.of(JudgedAnswer.ofFault(MismatchKind.MALFORMED, why, cause, run));
  }
}
