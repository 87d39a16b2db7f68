package clocksaudit.benchmark;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The time to solve one Clocks state, over states spread across the whole puzzle. */
@State(Scope.Thread)
public class SolverKernels {
  /** Odd, so that stepping by it visits every state. */
  private static final int STRIDE = 162_013;

  private final DialPuzzle clocks = (DialPuzzle) PuzzleFile.load("clocks");
  private final long lastState = clocks.states() - 1;
  private final Solver textbook = new Textbook(clocks);
  private final Solver enumeration = BuiltIn.ENUMERATION.solver(Problem.of(clocks));
  private final Solver bruteForce = BuiltIn.BRUTE_FORCE.solver(Problem.of(clocks));
  private final Solver deepening = BuiltIn.DEEPENING.solver(Problem.of(clocks));
  private final Answer answer = new Answer();
  private long state;

  @Benchmark
  public Answer textbook() {
    return next(textbook);
  }

  @Benchmark
  public Answer enumeration() {
    return next(enumeration);
  }

  @Benchmark
  public Answer bruteForce() {
    return next(bruteForce);
  }

  @Benchmark
  public Answer deepening() {
    return next(deepening);
  }

  private Answer next(Solver solver) {
    state = (state + STRIDE) & lastState;
    answer.clear();
    solver.solve(state, answer);
    return answer;
  }
}
