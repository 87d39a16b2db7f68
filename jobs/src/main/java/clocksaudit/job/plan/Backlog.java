package clocksaudit.job.plan;

import clocksaudit.judge.Assignment;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.SliceCutter;
import java.util.List;

/** What is left to hand out for one solver. It lasts only while one round is planned. */
final class Backlog {
  /** Until a solver has been timed, its states are cut into this many slices for each core. */
  private static final int UNTIMED_SLICES_PER_CORE = 4;

  private static final long MAX_UNTIMED_STATES = 1 << 18;

  private final SolverAudit audit;
  private final SliceCutter cutter;
  private final double millisPerState;
  private long millisUsedOrAssigned;

  Backlog(SolverAudit audit, List<Assignment> underWay, int cores) {
    this.audit = audit;
    int lastNumber =
        underWay.stream()
            .mapToInt(each -> each.slice().number())
            .reduce(audit.ledger().lastNumber(), Math::max);
    cutter =
        new SliceCutter(
            audit.batches(),
            audit.rangesToJudge(),
            audit.options().scope().slices(),
            lastNumber + 1);
    cutter.leaveOut(underWay.stream().map(each -> each.slice().range()).toList());
    millisUsedOrAssigned =
        audit.pace().totalMillis() + underWay.stream().mapToLong(Assignment::expectedMillis).sum();
    long untimedSize =
        Math.min(MAX_UNTIMED_STATES, cutter.statesLeft() / UNTIMED_SLICES_PER_CORE / cores + 1);
    millisPerState =
        audit
            .pace()
            .millisPerState()
            .orElse((double) Planner.MIN_SLICE_MILLIS / (double) untimedSize);
  }

  SolverAudit audit() {
    return audit;
  }

  /** The time that its slices have taken, and that those handed out are expected to take. */
  long millisUsedOrAssigned() {
    return millisUsedOrAssigned;
  }

  void addAssigned(long millis) {
    millisUsedOrAssigned += millis;
  }

  double estimatedWorkMillis() {
    return millisPerState * (double) cutter.statesLeft();
  }

  long expectedMillis(Slice slice) {
    return (long) (millisPerState * (double) slice.size());
  }

  /** Drops all but the batches that must be judged even when the solver's time is up. */
  void keepOnlyRequired() {
    cutter.leaveOut(new Range(0, audit.order().size()).minus(audit.requiredBatches()));
  }

  boolean hasSlice() {
    return cutter.hasNext();
  }

  /** The next slice, which should take about this long. */
  Slice cut(long millis) {
    return cutter.next((long) Math.ceil((double) millis / millisPerState));
  }
}
