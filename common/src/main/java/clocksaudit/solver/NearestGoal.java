package clocksaudit.solver;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;

/**
 * Solves for each face as the goal, by turning the whole board back until that face is the first.
 */
final class NearestGoal implements Solver {
  private final DialPuzzle puzzle;
  private final Solver solver;
  private final int sign;
  private final int[] steps;
  private Answer best = new Answer();
  private Answer next = new Answer();

  NearestGoal(Problem problem, Solver solver) {
    this.puzzle = problem.dialPuzzle();
    this.solver = solver;
    // Of two ascending sequences of one length, the higher has the lower grid.
    this.sign = problem.rules().ties() == Rules.Ties.LOWEST_GRID ? -1 : 1;
    this.steps = new int[puzzle.cells()];
  }

  @Override
  public void solve(long state, Answer answer) {
    best.setImpossible();
    puzzle.steps(state, steps);
    for (int goal = 0; goal < puzzle.faceCount(); goal++) {
      next.clear();
      solver.solve(puzzle.state(steps), next);
      if (!next.isImpossible() && (best.isImpossible() || compareNextToBest() < 0)) {
        Answer held = best;
        best = next;
        next = held;
      }
      for (int dial = 0; dial < steps.length; dial++) {
        steps[dial] = (steps[dial] == 0 ? puzzle.faceCount() : steps[dial]) - 1;
      }
    }
    if (best.isImpossible()) {
      answer.setImpossible();
    }
    for (int i = 0; i < best.length(); i++) {
      answer.add(best.move(i), 1);
    }
  }

  private int compareNextToBest() {
    int order = next.length() - best.length();
    for (int i = 0; i < next.length() && order == 0; i++) {
      order = sign * (next.move(i) - best.move(i));
    }
    return order;
  }
}
