package clocksaudit.solvers.javaclass;

import clocksaudit.solver.user.GuardedSolver;
import clocksaudit.tally.Obstacle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Keeps this JVM's instances of a solver class between slices. One serves one slice at a time, so
 * each core has its own. An executor is not told when an audit ends, so it closes the idle
 * instances of other audits before it makes a new one. Their tables would otherwise fill its heap.
 */
public final class SolverPool {
  private record Idle(UUID audit, GuardedSolver solver) {}

  /** The latest comes first. */
  private static final Deque<Idle> IDLE = new ArrayDeque<>();

  private static final Map<UUID, Obstacle> STOPPED = new HashMap<>();

  private SolverPool() {}

  /** Records that the solver must not be called again in this JVM, as after a hang. */
  public static synchronized void stop(UUID audit, Obstacle obstacle) {
    STOPPED.putIfAbsent(audit, obstacle);
  }

  /** Why the solver must not be called again in this JVM, if it must not. */
  public static synchronized Optional<Obstacle> obstacle(UUID audit) {
    return Optional.ofNullable(STOPPED.get(audit));
  }

  public static synchronized GuardedSolver borrow(UUID audit, Supplier<GuardedSolver> another) {

    Optional<Idle> idle = IDLE.stream().filter(each -> each.audit.equals(audit)).findFirst();
    if (idle.isPresent()) {
      IDLE.remove(idle.get());
      return idle.get().solver;
    }
    IDLE.forEach(other -> other.solver.close());
    IDLE.clear();
    return another.get();
  }

  public static synchronized void giveBack(UUID audit, GuardedSolver solver) {

    IDLE.addFirst(new Idle(audit, solver));
  }

  public static synchronized void close(UUID audit) {
    IDLE.stream().filter(each -> each.audit.equals(audit)).forEach(each -> each.solver.close());
    IDLE.removeIf(each -> each.audit.equals(audit));
    STOPPED.remove(audit);
  }
}
