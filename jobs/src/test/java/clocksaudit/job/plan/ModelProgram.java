package clocksaudit.job.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** A program with a random character, whose runs take time only on a virtual clock. */
final class ModelProgram {
  static final long LIMIT_MILLIS = 1000;

  /** What it does with its one odd state. */
  enum Quirk {
    NONE(true),
    STALLS_ONCE(true),
    WRONG_IN_HOST(true),
    HANGS_IN_HOST(true),
    WRONG(false),
    WRONG_ONCE(false),
    WRONG_OUTSIDE_HOST(false),
    CRASHES(false),
    CRASHES_ONCE(false),
    HANGS(false),
    HANGS_AFTER_OTHERS(false);

    final boolean isRight;

    Quirk(boolean isRight) {
      this.isRight = isRight;
    }
  }

  /** How a run ended. */
  enum Ending {
    WELL,
    CRASHED,
    TIMED_OUT,
    STOPPED
  }

  /**
   * Whether each answer that was seen is right, and how many right ones came after those unseen.
   */
  record Run(Ending ending, List<Boolean> answers, int unseen, long millis) {}

  /** The terms of a run. Times count from its start. */
  interface Terms {
    long expiry(long lastAnswer);

    /** It is given whether each answer that has been printed is right. */
    boolean stops(long now, List<Boolean> printed);
  }

  final Quirk quirk;
  final long oddState;
  final long startUp;
  final long perState;
  final int buffer;

  /** Whether a new process has been seen to answer wrongly or to crash. */
  boolean wentWrong;

  /** Whether a new process has timed out on a hang that the states before it do not account for. */
  boolean hung;

  private boolean quirkIsSpent;

  ModelProgram(SplittableRandom random, long oddState, boolean writesAFile) {
    this.oddState = oddState;
    quirk = List.of(Quirk.values()).get(random.nextInt(Quirk.values().length));
    startUp = List.of(1, 30, 400).get(random.nextInt(3));
    perState = List.of(0, 0, 2, 40, 500).get(random.nextInt(5));
    buffer = writesAFile ? 1000 : List.of(1, 8, 1000).get(random.nextInt(3));
  }

  Run run(long[] states, boolean inHost, Terms terms) {
    List<Boolean> answers = new ArrayList<>();
    List<Long> times = new ArrayList<>();
    long now = inHost ? 0 : startUp;
    for (int i = 0; i < states.length; i++) {
      Quirk act = states[i] == oddState ? act(inHost, i) : Quirk.NONE;
      long lastAnswer = times.isEmpty() ? 0 : times.get(times.size() - 1);
      long expiry = terms.expiry(lastAnswer);
      long done = act == Quirk.HANGS ? Long.MAX_VALUE : now + perState;
      boolean hangIsPlain = act == Quirk.HANGS && (i - times.size()) * perState < LIMIT_MILLIS / 5;
      for (; now < Math.min(done, expiry); now = Math.min(now + 50, Math.min(done, expiry))) {
        if (terms.stops(now, answers.subList(0, times.size()))) {
          hung |= hangIsPlain && !inHost && !quirk.isRight;
          return ended(Ending.STOPPED, answers, times, now, inHost);
        }
      }
      if (done > expiry) {
        hung |= hangIsPlain && !inHost && !quirk.isRight;
        return ended(Ending.TIMED_OUT, answers, times, expiry, inHost);
      } else if (act == Quirk.CRASHES) {
        return ended(Ending.CRASHED, answers, times, now, inHost);
      }
      answers.add(act != Quirk.WRONG);
      boolean last = i == states.length - 1;
      if (last || answers.size() - times.size() >= buffer) {
        times.addAll(Collections.nCopies(answers.size() - times.size(), now));
        if (!last && terms.stops(now, answers)) {
          return ended(Ending.STOPPED, answers, times, now, inHost);
        }
      }
    }
    return ended(Ending.WELL, answers, times, now, inHost);
  }

  private Run ended(
      Ending ending, List<Boolean> answers, List<Long> times, long now, boolean inHost) {
    List<Boolean> seen = answers.subList(0, times.size());
    wentWrong |= !inHost && (ending == Ending.CRASHED || seen.contains(false));
    return new Run(
        ending,
        seen,
        (int) answers.stream().skip(seen.size()).takeWhile(right -> right).count(),
        now);
  }

  /** One of NONE, WRONG, CRASHES and HANGS. */
  private Quirk act(boolean inHost, int statesBefore) {
    boolean first = !quirkIsSpent;
    quirkIsSpent = true;
    return switch (quirk) {
      case STALLS_ONCE -> first ? Quirk.HANGS : Quirk.NONE;
      case WRONG_ONCE -> first ? Quirk.WRONG : Quirk.NONE;
      case CRASHES_ONCE -> first ? Quirk.CRASHES : Quirk.NONE;
      case WRONG_IN_HOST -> inHost ? Quirk.WRONG : Quirk.NONE;
      case HANGS_IN_HOST -> inHost ? Quirk.HANGS : Quirk.NONE;
      case WRONG_OUTSIDE_HOST -> inHost ? Quirk.NONE : Quirk.WRONG;
      case HANGS_AFTER_OTHERS -> statesBefore > 0 ? Quirk.HANGS : Quirk.NONE;
      default -> quirk;
    };
  }

  @Override
  public String toString() {
    return "%s on state %s, start-up %s ms, %s ms a state, buffer %s"
        .formatted(quirk, oddState, startUp, perState, buffer);
  }
}
