package clocksaudit.job.plan;

import clocksaudit.job.spec.AuditScope;
import clocksaudit.judge.Assignment;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the slices of each round. It keeps no state: a choice follows from the results so far,
 * the time and the present number of cores. Durations are in milliseconds, and instants in
 * milliseconds since the epoch.
 *
 * @param deadline when the time budget ends
 * @param minMillisPerSolver how long each solver is judged for, even if others overrun the deadline
 */
public record Planner(
    AuditScope scope, List<SolverAudit> audits, long deadline, long minMillisPerSolver) {
  /** With many more tasks than cores, cores that join late have work, and Spark asks for more. */
  private static final int TASKS_PER_CORE = 8;

  /** The slices of --slices go into one round, unless they are more than this. */
  private static final int MAX_TASKS = 20_000;

  /** The last slices shrink, so that the cores finish together, but not below this. */
  static final long MIN_SLICE_MILLIS = 200;

  /** A share with less than this left is used up. */
  private static final long NEGLIGIBLE_MILLIS = 20;

  /** Slices that end at a quick check's own deadline get this long to come back. */
  private static final long GRACE_MILLIS = 250;

  /** For an audit that has this much of its time budget left, or null if it has no budget. */
  public static Planner of(
      AuditScope scope, List<SolverAudit> audits, @Nullable Duration budgetLeft, long now) {
    if (budgetLeft == null) {
      return new Planner(scope, audits, StopLimits.UNLIMITED, 0);
    }
    long millis = Math.max(0, budgetLeft.toMillis());
    // The guaranteed times of all solvers add up to half of the budget at most.
    long minMillis = audits.size() < 2 ? 0 : millis / (2L * audits.size());
    return new Planner(scope, audits, now + millis, minMillis);
  }

  public SolverAudit auditOf(Assignment assignment) {
    return audits.get(assignment.solver());
  }

  public boolean hasBudget() {
    return deadline != StopLimits.UNLIMITED;
  }

  /**
   * Without a time budget, the solvers are taken in order, which lets the executors reuse each
   * program's set-up. With one, the next slice goes to the solver that has had least time.
   */
  List<Assignment> nextRound(List<Assignment> underWay, long now, int cores) {
    List<Backlog> backlogs = backlogs(underWay, now, cores);
    long share = share(backlogs, now, cores);
    double work = backlogs.stream().mapToDouble(Backlog::estimatedWorkMillis).sum();
    Queue<Backlog> turns =
        new PriorityQueue<>(
            Comparator.comparingLong(
                    (Backlog backlog) -> hasBudget() ? backlog.millisUsedOrAssigned() : 0)
                .thenComparingInt(backlog -> backlog.audit().index()));
    turns.addAll(backlogs);

    List<Assignment> round = new ArrayList<>();
    int tasks = tasksPerRound(backlogs, cores);
    while (round.size() < tasks && !turns.isEmpty()) {
      Backlog backlog = turns.remove();
      long unspent = share - backlog.millisUsedOrAssigned();
      if (unspent < NEGLIGIBLE_MILLIS) {
        backlog.keepOnlyRequired();
      }
      if (backlog.hasSlice()) {
        Slice slice = backlog.cut(sliceMillis(Math.min(work / cores, (double) unspent), now));
        long expected = Math.max(1, Math.min(backlog.expectedMillis(slice), usableMillis(now)));
        // A solver that is the only one left is stopped by the deadline alone.
        round.add(
            assign(backlog, slice, backlogs.size() > 1 ? unspent : StopLimits.UNLIMITED, expected));
        backlog.addAssigned(expected);
        work -= (double) expected;
        turns.add(backlog);
      }
    }
    return round;
  }

  private int tasksPerRound(List<Backlog> backlogs, int cores) {
    if (!hasBudget()) {
      return scope.slices() == null ? TASKS_PER_CORE * cores : MAX_TASKS;
    } else if (backlogs.size() < 2) {
      return TASKS_PER_CORE * cores;
    }
    // A solver that begins to hang overruns each slice that it was given, at the others' cost. So
    // use half as many tasks, scaled by the fraction of the solvers that have a slice ready.
    long ready = backlogs.stream().filter(Backlog::hasSlice).count();
    return (int) Math.max(1, TASKS_PER_CORE / 2 * ready * cores / backlogs.size());
  }

  /** A slice takes half of the time that is left, within fixed bounds. */
  private long sliceMillis(double workLeft, long now) {
    long half = Math.min((long) workLeft, usableMillis(now)) / 2;
    return Math.max(MIN_SLICE_MILLIS, Math.min(half, scope.longestSlice().toMillis()));
  }

  private long usableMillis(long now) {
    return Math.max(deadline - now, minMillisPerSolver);
  }

  /** One for each solver that has slices under way or still to cut. */
  private List<Backlog> backlogs(List<Assignment> underWay, long now, int cores) {
    Map<Integer, List<Assignment>> bySolver =
        underWay.stream()
            .filter(assignment -> isNeeded(assignment, now))
            .collect(Collectors.groupingBy(Assignment::solver));
    return audits.stream()
        .filter(audit -> audit.stopReason(now) == null)
        .map(audit -> new Backlog(audit, bySolver.getOrDefault(audit.index(), List.of()), cores))
        .filter(
            backlog ->
                backlog.estimatedWorkMillis() > 0 || bySolver.containsKey(backlog.audit().index()))
        .toList();
  }

  /**
   * Each solver's total allowance of time, including what it has used. It grows when one of them
   * ends or more cores come.
   */
  private long share(List<Backlog> backlogs, long now, int cores) {
    if (!hasBudget()) {
      return StopLimits.UNLIMITED;
    } else if (now >= deadline || backlogs.isEmpty()) {
      return minMillisPerSolver;
    }
    long given = backlogs.stream().mapToLong(Backlog::millisUsedOrAssigned).sum();
    return Math.max(minMillisPerSolver, (given + (deadline - now) * cores) / backlogs.size());
  }

  private Assignment assign(Backlog backlog, Slice slice, long mostMillis, long expected) {
    SolverAudit audit = backlog.audit();
    StopLimits limits =
        scope
            .limits()
            .after(audit.tally())
            .withTime(
                Math.min(deadline, audit.endOfQuickCheck()),
                Math.max(0, minMillisPerSolver - backlog.millisUsedOrAssigned()),
                Math.max(MIN_SLICE_MILLIS, mostMillis),
                audit.requiredEnd(slice.range()));
    return new Assignment(audit.index(), slice, limits, audit.isProvisional(), expected);
  }

  /**
   * Whether to cancel a round, given its unfinished slices. Cancelling loses at most one running
   * slice for each core, so it pays when more than that are no longer needed. Past the deadline it
   * would save nothing, and a slice that was cancelled would not be tried again.
   */
  boolean isWorthCancelling(Collection<Assignment> left, long now, int cores) {
    Map<Integer, Boolean> isNeeded = new HashMap<>();
    // In one round, all slices of a solver are needed or none is.
    long needless =
        left.stream()
            .filter(each -> !isNeeded.computeIfAbsent(each.solver(), solver -> isNeeded(each, now)))
            .count();
    return needless == left.size() || (needless > cores && now < deadline);
  }

  private boolean isNeeded(Assignment assignment, long now) {
    SolverAudit audit = auditOf(assignment);
    return assignment.provisional() == audit.isProvisional()
        && audit.stopReason(now - GRACE_MILLIS) == null;
  }
}
