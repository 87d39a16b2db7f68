package clocksaudit.audit;

import clocksaudit.problem.Format;
import clocksaudit.puzzle.Answer;
import clocksaudit.referee.Referee;
import clocksaudit.runner.Runner;
import java.util.ArrayList;
import java.util.List;

/** Reads and judges a run's answers as they come, and ends the run when one is overdue. */
final class Reading implements Runner.Watch {
  static final int MAX_ANSWER_BYTES = 1 << 20;

  private final Referee referee;
  private final long[] states;
  private final long limitNanos;
  private final long graceNanos;
  private final Quota quota;
  private final StringBuilder text = new StringBuilder();
  private final List<Verdict> verdicts = new ArrayList<>();
  private int end;
  private long lastAnswerAt;
  private long longestWait;
  private int slowest;
  private boolean overdue;
  private boolean tooLong;

  Reading(Referee referee, long[] states, long limitNanos, long graceNanos, Quota quota) {
    this.referee = referee;
    this.states = states;
    this.limitNanos = limitNanos;
    this.graceNanos = graceNanos;
    this.quota = quota;
  }

  @Override
  public boolean goesOn(String lines, long nanos) {
    if (!lines.isEmpty()) {
      text.append(lines);
      // The last answer is not in until the program has ended.
      readUpTo(states.length - 1, nanos);
    }
    overdue = nanos - Math.max(lastAnswerAt, graceNanos) > limitNanos;
    return !overdue && !quota.isLate();
  }

  /** Takes the rest of the output, once the run is over. */
  void finish(String rest, long nanos, boolean endedWell) {
    overdue |= nanos - Math.max(lastAnswerAt, graceNanos) > limitNanos;
    noteWait(nanos);
    int whole = endedWell ? rest.length() : rest.lastIndexOf('\n') + 1;
    text.append(rest, 0, whole);
    readUpTo(overdue ? 0 : endedWell ? states.length : states.length - 1, nanos);
    text.append(rest, whole, rest.length());
  }

  private void readUpTo(int count, long nanos) {
    Format format = referee.problem().format();
    while (verdicts.size() < count && !tooLong) {
      Answer answer = new Answer();
      int next = format.read(text, end, verdicts.size() + 1, states.length, answer);
      tooLong = next - end > MAX_ANSWER_BYTES;
      if (next == Format.UNREADABLE || tooLong) {
        return;
      }
      noteWait(nanos);
      lastAnswerAt = nanos;
      end = next;
      long state = states[verdicts.size()];
      verdicts.add(new Verdict(answer, referee.judge(state, referee.distance(state), answer)));
    }
  }

  private void noteWait(long nanos) {
    if (nanos - lastAnswerAt > longestWait) {
      longestWait = nanos - lastAnswerAt;
      slowest = verdicts.size();
    }
  }

  List<Verdict> verdicts() {
    return verdicts;
  }

  boolean isOverdue() {
    return overdue;
  }

  /** Whether the output for one state is past the limit. */
  boolean isFlooded() {
    return tooLong || text.length() - end > MAX_ANSWER_BYTES;
  }

  String text() {
    return text.toString();
  }

  /** What follows the answers that could be read. */
  String unread() {
    return text.substring(end);
  }

  boolean endsInBlankLine() {
    return unread().indexOf('\n') >= 0;
  }

  long longestWait() {
    return longestWait;
  }

  long slowestState() {
    return states[slowest];
  }
}
