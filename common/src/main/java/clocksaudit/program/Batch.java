package clocksaudit.program;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.Examiner;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A block of states for a stream: runs any range of them, and keeps the reply that counts for each.
 */
final class Batch {
  private static final int PADDED = 1000;
  private static final int MAX_WRONG_TEXT = 16 << 20;

  private final int moveCount;
  private final Duration timeLimit;
  private final Launcher launcher;
  private final int[] states;
  private final Examiner examiner;
  private final List<String> lines;
  private final Reply[] replies;
  private final BitSet wrong = new BitSet();
  private final Answer answer = new Answer();
  private int settled;
  private long wrongText;

  Batch(Puzzle puzzle, Program program, Launcher launcher, int[] states, Examiner examiner) {
    this.moveCount = puzzle.moveCount();
    this.timeLimit = program.timeLimit();
    this.launcher = launcher;
    this.states = states;
    this.examiner = examiner;
    this.lines = IntStream.of(states).mapToObj(state -> program.input(puzzle, state)).toList();
    this.replies = new Reply[states.length];
  }

  int size() {
    return states.length;
  }

  /** Gives the range to one process. The run has no fault only if it has a line for each state. */
  Run together(int from, int to, Duration patience) throws IOException, InterruptedException {
    String input = String.join("", lines.subList(from, to));
    return countLines(
        launcher.run(input, to - from, patience, done -> examiner.answered(from + done)),
        to - from);
  }

  Reply alone(int index) throws IOException, InterruptedException {
    String line = lines.get(index);
    Run run = launcher.runAlone(line);
    // No output at all may be an empty answer without a final line end. Asking twice tells.
    if (run.fault() == null && run.answers().text(0).isEmpty()) {
      Run twice = launcher.run(line + line, 2, timeLimit.multipliedBy(2), done -> {});
      if (twice.answers().finished() == 1) {
        return run.reply();
      }
    }
    return countLines(run, 1).reply();
  }

  /** Whether the state's answer comes with a blank line, which is harmless only at the very end. */
  boolean addsBlankLine(int index) throws IOException, InterruptedException {
    return launcher.runAlone(lines.get(index)).answers().text(0).lines().count() > 1;
  }

  private static Run countLines(Run run, int states) {
    if (run.fault() != null) {
      return run;
    }
    int finished = run.answers().finished();
    String last = run.answers().text(finished);
    long inLast =
        last.isEmpty() ? 0 : 1 + last.stripTrailing().chars().filter(c -> c == '\n').count();
    long lines = finished + inLast;
    return lines == states
        ? run
        : run.failing(
            Kind.MALFORMED,
            "it wrote %s for %s".formatted(Text.count(lines, "line"), Text.count(states, "state")));
  }

  boolean isRight(int index, Reply reply) {
    return examiner.accepts(states[index], reply.read(moveCount, answer));
  }

  /** Keeps the reply, unless the state has already failed: a later success does not undo that. */
  void keep(int index, Reply reply) {
    if (!wrong.get(index)) {
      boolean right = isRight(index, reply);
      wrong.set(index, !right);
      wrongText += right ? 0 : reply.text().length();
      // A right answer is short, once its padding is gone.
      replies[index] =
          right && reply.text().length() > PADDED ? new Reply(answer.text(), null, "") : reply;
    }
    settled = Math.max(settled, index + 1);
  }

  /** Whether the mismatches so far are enough to stop for, or too long to hold more. */
  boolean isFull() {
    return wrong.cardinality() >= examiner.mismatchesToStop() || wrongText > MAX_WRONG_TEXT;
  }

  /**
   * Hands in the states that are settled, which are the first ones, and returns how many they are.
   */
  int handIn() throws IOException {
    for (int i = 0; i < settled && examiner.mismatchesToStop() > 0; i++) {
      examiner.handIn(states[i], replies[i].read(moveCount, answer));
    }
    return settled;
  }
}
