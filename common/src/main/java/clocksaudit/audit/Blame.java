package clocksaudit.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settles which state is to blame when a run of many states fails: the last state of the shortest
 * start that fails. The answers before it are those of the start that is one state shorter.
 *
 * <p>A program that holds its answers back is silent for as long as all its states take. So before
 * silence is blamed, the states are timed in small groups, and a start is allowed that time and one
 * time limit more. Within that allowance, no state can have taken a time limit longer than it did
 * in its group.
 */
public final class Blame {
  /** Trying every wrong answer alone would take a process for each state. */
  private static final int WRONG_ANSWERS_TRIED_ALONE = 4;

  /** How the detail of a fault that needs other states begins. */
  public static final String RIGHT_ALONE = "right when run alone";

  private static final String NOT_AGAIN = "it did not fail when run again";

  private static final Trial.Answered NOTHING = new Trial.Answered(List.of(), 0, 0, false);

  private final Trial trial;
  private final long limitNanos;

  public Blame(Trial trial, Duration timeLimit) {
    this.trial = trial;
    this.limitNanos = timeLimit.toNanos();
  }

  /** What is said of a state that is right in a process of its own. */
  public static String afterOthers(int others) {
    return "%s, and fails only after %s in the same process"
        .formatted(RIGHT_ALONE, Text.count(others, "other state"));
  }

  /**
   * Verdicts for a start of the states: all of them, or up to the first that makes a run fail, or
   * as far as time allowed.
   *
   * @param reach how many states to try first, which changes only the cost
   */
  public List<Verdict> settleStart(long[] states, int reach)
      throws IOException, InterruptedException {
    return new Search(states).settle(Math.min(reach, states.length));
  }

  /** Runs one state in a process of its own. A time-out counts only if it happens twice. */
  public Trial.Outcome alone(long state) throws IOException, InterruptedException {
    Trial.Outcome outcome = trial.run(new long[] {state}, 0);
    return outcome.timedOut() ? trial.run(new long[] {state}, 0) : outcome;
  }

  /**
   * The search in one batch. Each run lengthens the start that passes or shortens the one that
   * fails.
   */
  private final class Search {
    private final long[] states;

    /** For each state that any run has reached: its first wrong verdict, or else a right one. */
    private final List<Verdict> seen = new ArrayList<>();

    private Trial.Answered passing = NOTHING;
    private int failingSize = Integer.MAX_VALUE;
    private Trial.@Nullable Failed failure;
    private long step;

    /** The time of each start, by size, as its states took it in small groups. */
    private long @Nullable [] apart;

    Search(long[] states) {
      this.states = states;
    }

    List<Verdict> settle(int reach) throws IOException, InterruptedException {
      step = reach;
      for (int size = reach; ; ) {
        Trial.Outcome outcome = runStart(size);
        if (outcome instanceof Trial.Failed failed) {
          if (size == passed() + 1) {
            return blame(passed(), failed.fault());
          }
          size = afterFailure(size, failed);
        } else if (outcome instanceof Trial.Answered answered) {
          passing = answered;
          if (size == failingSize && failure != null && !failure.timedOut()) {
            return blameOnce(Math.min(failure.verdicts().size(), size - 1), failure.fault());
          }
          if (size == states.length) {
            return keep(answered.verdicts());
          }
          size = afterPass(size);
        } else if (failure != null && !failure.timedOut()) {
          String note = "this state or a later one; the search for it was cut short";
          return endWith(passed(), withoutOutput(failure.fault()).noting(note));
        } else {
          return keep(
              outcome.verdicts().size() > passed() ? outcome.verdicts() : passing.verdicts());
        }
      }
    }

    private int passed() {
      return passing.verdicts().size();
    }

    /** The first state without an answer is the first suspect. */
    private int afterFailure(int size, Trial.Failed failed) {
      failingSize = size;
      failure = failed;
      int answered = failed.verdicts().size();
      if (apart != null && answered <= passed()) {
        step = states.length;
        return (passed() + size) / 2;
      }
      step = 1;
      return Math.max(passed() + 1, Math.min(answered, size - 1));
    }

    private int afterPass(int size) throws IOException, InterruptedException {
      boolean cleared = failure != null && failure.timedOut() && size > failure.verdicts().size();
      if (size == failingSize || (cleared && apart == null)) {
        failingSize = Integer.MAX_VALUE;
        step = 1;
        if (apart == null) {
          return Math.max(size + 1, timeApart(size));
        }
      }
      long next = size + Math.min(step, Math.max(1, (failingSize - size) / 2));
      step *= 2;
      return (int) Math.min(next, states.length);
    }

    private Trial.Outcome runStart(int size) throws IOException, InterruptedException {
      if (size == 1) {
        return noted(0, alone(states[0]));
      }
      boolean decisive = size == passed() + 1;
      long grace =
          apart != null
              ? passing.nanos() + apart[size - 1] - apart[passed()]
              : decisive ? passing.nanos() : 0;
      Trial.Outcome outcome = run(0, size, grace);
      if (decisive && outcome.timedOut()) {
        return run(0, size, grace);
      }
      if (outcome instanceof Trial.Answered answered) {
        if (!decisive
            && answered.longestWait() > limitNanos
            && answered.nanos() > grace + limitNanos) {
          // Its grace hid a wait that the other states do not explain.
          Answer late = Answer.ofFault(Kind.TIMED_OUT, null, "");
          return new Trial.Failed(List.of(), new Verdict(late, Kind.TIMED_OUT));
        }
        return unshifted(answered, grace);
      }
      return outcome;
    }

    /** A missing answer and an extra one cancel out, and shift all answers between them. */
    private Trial.Outcome unshifted(Trial.Answered answered, long grace)
        throws IOException, InterruptedException {
      int size = answered.verdicts().indexOf(answered.firstWrong()) + 1;
      if (size > passed()
          && size < answered.verdicts().size()
          && run(0, size, grace) instanceof Trial.Failed failed
          && failed.fault().kind() == Kind.MALFORMED) {
        return new Trial.Failed(answered.verdicts().subList(0, size - 1), failed.fault());
      }
      return answered;
    }

    /** Times the states from this one on, and returns the index of any that fails alone. */
    private int timeApart(int start) throws IOException, InterruptedException {
      long[] nanos = new long[states.length + 1];
      long startUp = startUp();
      int from = start;
      for (long size = 1; from < states.length && size > 0; ) {
        int to = (int) Math.min(from + size, states.length);
        Trial.Outcome outcome =
            to == from + 1 ? noted(from, alone(states[from])) : run(from, to, 0);
        if (outcome instanceof Trial.Answered answered) {
          long work = Math.max(1, answered.nanos() - startUp);
          long each = work / (to - from);
          for (; from < to; from++) {
            nanos[from + 1] = nanos[from] + each;
          }
          size = Math.max(1, Math.min(4 * size, (limitNanos - startUp) / 2 / Math.max(1, each)));
        } else {
          size = (to - from) / 2L;
        }
      }
      Arrays.fill(nanos, from, nanos.length, nanos[from]);
      apart = nanos;
      return from;
    }

    /** What a run takes before any state: one state's time, less what a second adds. */
    private long startUp() throws IOException, InterruptedException {
      return noted(0, alone(states[0])) instanceof Trial.Answered once
              && trial.run(new long[] {states[0], states[0]}, once.nanos())
                  instanceof Trial.Answered twice
          ? Math.max(0, Math.min(once.nanos(), 2 * once.nanos() - twice.nanos()))
          : 0;
    }

    private Trial.Outcome run(int from, int to, long grace)
        throws IOException, InterruptedException {
      return noted(from, to - from, trial.run(Arrays.copyOfRange(states, from, to), grace));
    }

    private Trial.Outcome noted(int index, Trial.Outcome alone) {
      return noted(index, 1, alone);
    }

    /** Remembers what a run got wrong, in case no later run does. */
    private Trial.Outcome noted(int from, int size, Trial.Outcome outcome) {
      List<Verdict> verdicts = outcome.verdicts();
      for (int i = 0; i < verdicts.size(); i++) {
        see(from + i, verdicts.get(i));
      }
      if (outcome instanceof Trial.Failed failed && (size == 1 || !failed.timedOut())) {
        see(from + Math.min(verdicts.size(), size - 1), failed.fault());
      }
      return outcome;
    }

    private void see(int index, Verdict verdict) {
      if (index == seen.size()) {
        seen.add(verdict);
      } else if (!seen.get(index).isWrong()) {
        seen.set(index, verdict);
      }
    }

    private List<Verdict> blame(int guilty, Verdict fault)
        throws IOException, InterruptedException {
      if (guilty == 0) {
        return List.of(fault);
      }
      Trial.Outcome alone = alone(states[guilty]);
      Verdict own = alone.firstWrong();
      if (own != null || alone instanceof Trial.Cut) {
        return endWith(guilty, requireNonNullElse(own, fault));
      }
      if (fault.kind() == Kind.MALFORMED && passing.blankLineAfter()) {
        String why = "it adds a blank line, which shifts the answers after it";
        return endWith(
            guilty - 1, new Verdict(Answer.ofFault(Kind.MALFORMED, null, why), Kind.MALFORMED));
      }
      return endWith(guilty, withoutOutput(fault).noting(afterOthers(guilty)));
    }

    private List<Verdict> blameOnce(int guilty, Verdict fault)
        throws IOException, InterruptedException {
      return endWith(guilty, withoutOutput(fault).noting(NOT_AGAIN));
    }

    /** What a failed run printed belongs to other states too. */
    private Verdict withoutOutput(Verdict fault) {
      Kind kind = requireNonNull(fault.kind());
      return new Verdict(Answer.ofFault(kind, null, fault.answer().detail()), kind);
    }

    private List<Verdict> endWith(int guilty, Verdict fault)
        throws IOException, InterruptedException {
      List<Verdict> verdicts = labelled(passing.verdicts().subList(0, guilty));
      verdicts.add(fault);
      return verdicts;
    }

    /**
     * A pass never stands once any run has got a state wrong, even one that these answers stop
     * short of.
     */
    private List<Verdict> keep(List<Verdict> answers) throws IOException, InterruptedException {
      List<Verdict> verdicts = labelled(answers);
      int wrong = (int) seen.stream().takeWhile(verdict -> !verdict.isWrong()).count();
      if (wrong == seen.size() || verdicts.stream().anyMatch(Verdict::isWrong)) {
        return verdicts;
      }
      if (wrong < verdicts.size()) {
        verdicts.set(wrong, seen.get(wrong).noting(NOT_AGAIN));
      } else {
        verdicts.addAll(seen.subList(verdicts.size(), wrong + 1));
      }
      return verdicts;
    }

    /** Says of the first wrong answers whether the states before them are part of the fault. */
    private List<Verdict> labelled(List<Verdict> answers) throws IOException, InterruptedException {
      int tried = 0;
      boolean onlyAfterOthers = false;
      for (int i = 1; i < answers.size(); i++) {
        Verdict verdict = answers.get(i);
        if (!verdict.isWrong()) {
          continue;
        }
        if (tried++ < WRONG_ANSWERS_TRIED_ALONE) {
          if (alone(states[i]) instanceof Trial.Answered alone && alone.firstWrong() == null) {
            onlyAfterOthers = true;
            verdict.noting(afterOthers(i));
          }
        } else if (onlyAfterOthers) {
          verdict.noting("not run alone; earlier states of this process failed only after others");
        }
      }
      return new ArrayList<>(answers);
    }
  }
}
