package clocksaudit.audit;

import static java.util.Objects.requireNonNull;

import clocksaudit.runner.Runner;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Runs a program in a host, and holds the host to what a new process does. A new process stays the
 * reference: it repeats the first runs, the first failures, and any run that came near a limit.
 */
public final class CheckedTrial implements Trial {
  private static final int FAILURES_CHECKED = 3;

  private final Trial hosted;
  private final Trial cold;
  private final long limitNanos;
  private long runsToCheck;
  private int failuresToCheck = FAILURES_CHECKED;

  /** The host cannot stand in for new processes, so none of its answers count. */
  public static final class HostDiffers extends RuntimeException {
    HostDiffers(String message) {
      super(message);
    }
  }

  /** Repeats this many first runs, right or wrong. */
  public CheckedTrial(Trial hosted, Trial cold, Duration timeLimit, long runsToCheck) {
    this.hosted = hosted;
    this.cold = cold;
    this.limitNanos = timeLimit.toNanos();
    this.runsToCheck = runsToCheck;
  }

  @Override
  public Outcome run(long[] states, long graceNanos) throws IOException, InterruptedException {
    Outcome outcome;
    try {
      outcome = hosted.run(states, graceNanos);
    } catch (Runner.HostRefuses e) {
      throw new HostDiffers(String.valueOf(e.getMessage()));
    }
    Verdict wrong = outcome.firstWrong();
    boolean nearLimit =
        hitsLimit(outcome)
            || (outcome instanceof Answered answered && answered.longestWait() > limitNanos / 2);
    boolean due = runsToCheck-- > 0 || (wrong != null && failuresToCheck-- > 0);
    if (outcome instanceof Cut || !(nearLimit || due)) {
      return outcome;
    }
    Outcome reference = cold.run(states, graceNanos);
    if (reference.timedOut() && !nearLimit) {
      // One slow start may be the machine's doing.
      reference = cold.run(states, graceNanos);
    }
    if (reference instanceof Cut) {
      return outcome;
    }
    // Limits are a matter of degree, so near one the new process simply decides.
    boolean comparable = !hitsLimit(outcome) && !(nearLimit && hitsLimit(reference));
    if (comparable && !gist(states, outcome).equals(gist(states, reference))) {
      throw new HostDiffers("a new process answers state " + states[0] + " differently");
    }
    return reference;
  }

  private static boolean hitsLimit(Outcome outcome) {
    return outcome instanceof Failed failed && requireNonNull(failed.fault().kind()).isCostly();
  }

  /** What must be the same: all that enters the digest. */
  private static List<Long> gist(long[] states, Outcome outcome) {
    List<Verdict> verdicts =
        outcome instanceof Failed failed ? List.of(failed.fault()) : outcome.verdicts();
    return verdicts.stream().map(verdict -> Digest.of(states[0], verdict.answer())).toList();
  }
}
