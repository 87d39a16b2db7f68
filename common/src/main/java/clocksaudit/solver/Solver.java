package clocksaudit.solver;

import clocksaudit.puzzle.Answer;

/** Solves one state at a time. A solver reuses its buffers, so it serves one thread. */
public interface Solver {
  /** Fills the cleared answer with the right moves, or sets it impossible. */
  void solve(long state, Answer answer);

  /**
   * Tells which states will be asked for next, in order, so that they can be solved ahead.
   *
   * @return how many of them may be asked for. If it is not all, the solver can be asked no more
   */
  default int prepare(long[] states, int count) throws InterruptedException {
    return count;
  }

  /** Whether it hung on the last state, so that it can be asked no more. */
  default boolean hasHung() {
    return false;
  }
}
