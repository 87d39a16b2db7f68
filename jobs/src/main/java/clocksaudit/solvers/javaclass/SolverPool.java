package clocksaudit.solvers.javaclass;

import static java.util.Objects.requireNonNullElseGet;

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
 * each core has its own.
 */
public final class SolverPool {
  private static final Map<UUID, Deque<GuardedSolver>> IDLE = new HashMap<>();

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
    return requireNonNullElseGet(idle(audit).poll(), another);
  }

  public static synchronized void giveBack(UUID audit, GuardedSolver solver) {
    idle(audit).push(solver);
  }

  public static synchronized void close(UUID audit) {
    idle(audit).forEach(GuardedSolver::close);
    IDLE.remove(audit);
    STOPPED.remove(audit);
  }

  private static Deque<GuardedSolver> idle(UUID audit) {
    return IDLE.computeIfAbsent(audit, none -> new ArrayDeque<>());
  }
}
