package clocksaudit.solver;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The solvers that come with the tool. All give the same answer for every state. */
public enum BuiltIn implements Entrant {
  ENUMERATION,
  BRUTE_FORCE,
  DEEPENING;

  private static final int MAX_WORK_BITS = 46;
  private static final long CANDIDATES_PER_SLICE = 1L << 32;
  private static final long MAX_STATES_PER_SLICE = 1L << 22;

  public Solver solver(Puzzle puzzle) {
    return this == DEEPENING ? new Deepening(puzzle) : new Enumeration(puzzle, forcing(puzzle));
  }

  /** Refuses work that would not end in any useful time. */
  public void checkWork(Puzzle puzzle, long states) {
    if (fits(puzzle, states)) {
      return;
    }
    List<String> remedies = new ArrayList<>();
    if (ENUMERATION.fits(puzzle, states)) {
      remedies.add("--solver " + ENUMERATION);
    }
    if (fits(puzzle, 1)) {
      remedies.add(
          "--sample %d or less"
              .formatted((1L << MAX_WORK_BITS) / candidates(puzzle).longValueExact()));
    }
    throw new BadInputException(
        "%s would try %d^%d candidates for each of %s. The limit is 2^%d in all. %s."
            .formatted(
                this,
                puzzle.faceCount(),
                freeMoves(puzzle),
                Text.count(states, "state"),
                MAX_WORK_BITS,
                remedies.isEmpty()
                    ? "No --sample is small enough: use another solver, such as a program of your own"
                    : "Use " + Text.list(remedies, "or")));
  }

  private boolean fits(Puzzle puzzle, long states) {
    BigInteger work = candidates(puzzle).multiply(BigInteger.valueOf(states));
    return work.compareTo(BigInteger.TWO.pow(MAX_WORK_BITS)) <= 0;
  }

  private BigInteger candidates(Puzzle puzzle) {
    return BigInteger.valueOf(puzzle.faceCount()).pow(freeMoves(puzzle));
  }

  private int freeMoves(Puzzle puzzle) {
    return forcing(puzzle).freeMoves().length;
  }

  /** The work of deepening is counted as that of brute force. */
  private Forcing forcing(Puzzle puzzle) {
    return this == ENUMERATION ? Forcing.byLastMoves(puzzle) : Forcing.none(puzzle);
  }

  @Override
  public String label() {
    return toString();
  }

  @Override
  public Session open(Puzzle puzzle, List<Path> shipped) {
    return new SolverSession(solver(puzzle));
  }

  @Override
  public long statesPerSlice(Puzzle puzzle, Duration perEdgeState) {
    long affordable = CANDIDATES_PER_SLICE / candidates(puzzle).longValueExact();
    return Math.max(1, Math.min(affordable, MAX_STATES_PER_SLICE));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
