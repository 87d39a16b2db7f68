package clocksaudit.referee.algebra;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.referee.Numbering;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Numbers the states of dials by the diagonal form of their moves. */
public final class DialNumbering implements Numbering {
  private final DialPuzzle puzzle;
  private final Diagonal form;
  private final int[] divisors;
  private final long solvable;
  private final boolean allSolvable;
  private final long turnedWeights;

  public DialNumbering(Problem problem) {
    puzzle = problem.dialPuzzle();
    List<List<Integer>> moves = new ArrayList<>(puzzle.moves());
    if (problem.rules().anyFace()) {
      // Reaching any goal is the same as having one more move, which turns every dial.
      moves.add(IntStream.range(0, puzzle.cells()).boxed().toList());
    }
    form = Diagonal.of(Diagonal.matrix(puzzle.cells(), moves), puzzle.faceCount());
    divisors = IntStream.range(0, puzzle.cells()).map(form::divisor).toArray();
    solvable = form.solvable();
    allSolvable = solvable == puzzle.states();
    turnedWeights = moves.stream().flatMap(List::stream).distinct().mapToLong(puzzle::weight).sum();
  }

  @Override
  public long solvable() {
    return solvable;
  }

  @Override
  public long state(long number) {
    if (allSolvable) {
      return number;
    }
    long multiples = number % solvable;
    long remainders = number / solvable;
    int[] coordinates = new int[divisors.length];
    for (int i = 0; i < divisors.length; i++) {
      int choices = form.modulus() / divisors[i];
      coordinates[i] = (int) (multiples % choices * divisors[i] + remainders % divisors[i]);
      multiples /= choices;
      remainders /= divisors[i];
    }
    return puzzle.state(form.times(form.uInverse(), coordinates));
  }

  @Override
  public long number(long state) {
    if (allSolvable) {
      return state;
    }
    int[] coordinates = form.times(form.u(), puzzle.steps(state));
    long multiples = 0;
    long remainders = 0;
    for (int i = divisors.length - 1; i >= 0; i--) {
      multiples = multiples * (form.modulus() / divisors[i]) + coordinates[i] / divisors[i];
      remainders = remainders * divisors[i] + coordinates[i] % divisors[i];
    }
    return remainders * solvable + multiples;
  }

  /**
   * The sum of the solvable states, modulo 2^64. Among them, a dial that any move turns has each of
   * its steps equally often, and any other has none.
   */
  @Override
  public long sumOfSolvable() {
    int faces = puzzle.faceCount();
    return solvable / faces * (faces * (faces - 1L) / 2) * turnedWeights;
  }
}
