package clocksaudit.job.spec;

import clocksaudit.judge.Assignment;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.order.Slice;
import clocksaudit.spark.Cluster;
import clocksaudit.store.AttemptWriter;
import clocksaudit.tally.Attempt;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One attempt at a slice, as the solver sees it while it is judged. */
public final class SliceAttempt {
  private final JobContext context;
  private final Assignment assignment;
  private final AttemptWriter writer;
  private final Scorekeeper score;
  private long readyAt = System.nanoTime();
  private @Nullable String version;

  public SliceAttempt(JobContext context, Assignment assignment, AttemptWriter writer) {
    this.context = context;
    this.assignment = assignment;
    this.writer = writer;
    score =
        new Scorekeeper(
            context.referee(),
            context.order(),
            assignment.limits(),
            writer,
            System::currentTimeMillis);
  }

  public JobContext context() {
    return context;
  }

  public Assignment assignment() {
    return assignment;
  }

  public Scorekeeper score() {
    return score;
  }

  /**
   * Call it when the solver is set up. That time is left out, since slices are sized by their pace.
   */
  public void startTiming() {
    readyAt = System.nanoTime();
  }

  /** Records the hash of the solver's files, as this executor has them. */
  public void setSolverHash(@Nullable String sha256) {
    version = sha256;
  }

  /** For an attempt whose failures may not be the solver's. */
  public void withdrawEvidence() throws IOException {
    writer.withdrawEvidence();
  }

  /** What it has done so far. */
  public Attempt toAttempt() {
    Slice slice = assignment.slice();
    return new Attempt(
        new Slice(slice.number(), slice.from(), slice.from() + score.tally().states()),
        score.tally().mismatches(),
        Cluster.executor(),
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - readyAt),
        writer.name(),
        version,
        assignment.provisional());
  }
}
