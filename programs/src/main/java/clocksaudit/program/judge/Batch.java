package clocksaudit.program.judge;

import static java.util.Objects.requireNonNull;

import clocksaudit.judge.Scorekeeper;
import clocksaudit.order.Range;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The states that are to share one run of a program. Every run of them in a new process is recorded
 * here, so that none can go wrong without being remembered. An index counts from the batch's first
 * state.
 */
final class Batch {
  /** Once the budget has ended, a search may take this many more time limits. */
  private static final int LIMITS_PAST_BUDGET = 10;

  private final Scorekeeper score;
  private final Runner newProcesses;
  private final TimeLimit limit;
  private final long from;
  private final long[] states;

  /** The states that a complete run has answered right after all the states before them. */
  private final BitSet seenRight = new BitSet();

  private List<JudgedAnswer> firstBadRun = List.of();
  private int requiredAnswers;
  private long longestRun;
  private long longestWait;
  private long nanosPastBudget;

  Batch(Scorekeeper score, Runner newProcesses, TimeLimit limit, Range positions) {
    this.score = score;
    this.newProcesses = newProcesses;
    this.limit = limit;
    from = positions.from();
    states = score.order().states(from, positions.to());
  }

  long[] states() {
    return states;
  }

  int size() {
    return states.length;
  }

  long limitNanos() {
    return limit.nanos();
  }

  /** The longest wait for an answer in any run so far, in nanoseconds. */
  long longestWait() {
    return longestWait;
  }

  /** Has its runs give this many answers even if the time budget has ended. */
  void requireAnswers(int answers) {
    requiredAnswers = answers;
  }

  boolean mayStopAfter(int answers) {
    return answers >= requiredAnswers && score.mayStopAt(from + answers);
  }

  /** Ends a run past the budget only as an answer comes, so that a hang is still seen. */
  Runner.StopRule stopRule() {
    return (answers, justAnswered) -> justAnswered && mayStopAfter(answers);
  }

  boolean isOutOfTime() {
    return wouldBeOutOfTimeAfter(0);
  }

  /** The same, for a run that has lasted this long and is still going on. */
  boolean wouldBeOutOfTimeAfter(long nanos) {
    return nanosPastBudget + nanos >= LIMITS_PAST_BUDGET * limit.nanos() && score.isLate();
  }

  JudgedRun runPrefix(int size, TimeLimit allowed, Runner.StopRule stop)
      throws IOException, InterruptedException {
    JudgedRun run = run(Arrays.copyOf(states, size), allowed, stop);
    longestRun = Math.max(longestRun, run.answeredNanos());
    if (run.isComplete()) {
      IntStream.range(0, size).filter(i -> !run.answers().get(i).isWrong()).forEach(seenRight::set);
    }
    if (firstBadRun.isEmpty() && (run.hasFailed() || run.rightAnswers() < run.answers().size())) {
      int index = Math.min(run.rightAnswers(), size - 1);
      JudgedAnswer wrong =
          index < run.answers().size() && run.answers().get(index).isWrong()
              ? run.answers().get(index)
              : run.fault().withoutOutput();
      firstBadRun = wrong.appendedTo(run.answers(), index);
      noteMismatch(index, wrong);
    }
    return run;
  }

  /** Allows the longest time that the answers of any prefix have taken, plus one time limit. */
  JudgedRun rerunPrefix(int size) throws IOException, InterruptedException {
    return runPrefix(size, new TimeLimit(limit.nanos(), longestRun), Runner.StopRule.NEVER);
  }

  /** Runs one state in a process of its own, and again if a time-out is to be confirmed. */
  JudgedRun runAlone(int index) throws IOException, InterruptedException {
    JudgedRun run =
        againIfTimedOut(index, run(new long[] {states[index]}, limit, Runner.StopRule.NEVER));
    if (run.firstWrong().isPresent()) {
      noteMismatch(index, run.firstWrong().get());
    }
    return run;
  }

  JudgedRun againIfTimedOut(int index, JudgedRun alone) throws IOException, InterruptedException {
    if (!alone.timedOut() || !score.confirmsTimeOuts()) {
      return alone;
    }
    noteTimeOut(index);
    return run(new long[] {states[index]}, limit, Runner.StopRule.NEVER);
  }

  private JudgedRun run(long[] some, TimeLimit allowed, Runner.StopRule stop)
      throws IOException, InterruptedException {
    boolean pastBudget = score.isLate();
    JudgedRun run = JudgedRun.run(newProcesses, score.referee(), some, allowed, stop);
    score.tally().addUsage(run.usage(/* withMemory= */ true));
    longestWait = Math.max(longestWait, run.timing().longestWait());
    nanosPastBudget += pastBudget ? run.timing().nanos() : 0;
    return run;
  }

  boolean wasSeenRight(int index) {
    return seenRight.get(index);
  }

  /** The first prefix that went wrong, up to its first mismatch. Empty if none has. */
  List<JudgedAnswer> firstBadRun(Recurrence recurrence) {
    int last = firstBadRun.size() - 1;
    return last < 0
        ? firstBadRun
        : firstBadRun.get(last).with(recurrence).appendedTo(firstBadRun, last);
  }

  /** Writes to the journal at once, since the task may die before its search ends. */
  void noteTimeOut(int index) throws IOException {
    score.output().mustBeJudged(from + index);
  }

  private void noteMismatch(int index, JudgedAnswer wrong) throws IOException {
    score
        .output()
        .unlocatedMismatch(
            place(index, wrong.with(Recurrence.NOT_LOCATED), size()), wrong.answer());
  }

  /** Adds the answers for the first states to the score, and returns how many they are. */
  int addToScore(List<JudgedAnswer> answers) throws IOException {
    for (int i = 0; i < answers.size() && !score.hasEnoughMismatches(); i++) {
      JudgedAnswer judged = answers.get(i);
      if (judged.isWrong()) {
        score.addMismatch(place(i, judged, answers.size()), judged.answer());
      }
      score.addState(
          states[i], score.referee().distance(states[i]), judged.answer(), judged.kind());
    }
    return answers.size();
  }

  private PlacedMismatch place(int index, JudgedAnswer wrong, int runSize) {
    return new PlacedMismatch(
        Mismatch.of(score.referee(), states[index], requireNonNull(wrong.kind()), wrong.answer()),
        from + index,
        switch (wrong.recurrence()) {
          case FAILS_ALONE -> Range.ofOne(from + index);
          case NEEDS_LATER_STATES -> new Range(from, from + size());
          default -> new Range(from, from + runSize);
        },
        wrong.recurrence());
  }
}
