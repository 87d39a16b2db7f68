package clocksaudit.diagnosis;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.Entrant;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TraitCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the failing states share.
 *
 * @param text a sentence or two, or empty if nothing failed
 * @param judged the traits of all judged states, to measure failure rates by; null if nothing
 *     failed
 */
public record Diagnosis(String text, @Nullable TraitCounts judged) {
  public static Diagnosis of(Puzzle puzzle, Tally tally, Census.Taker census)
      throws InterruptedException {
    if (tally.mismatches() == 0) {
      return new Diagnosis("", null);
    }
    TraitCounts judged = census.take(List.of()).traits();
    return new Diagnosis(new Patterns(puzzle, tally.failing(), judged).explain(census), judged);
  }

  /** For a solver that fails every one-move state, which is more often misheard than wrong. */
  public static Diagnosis ofFirstMoves(Entrant solver, Tally tally, Census.Taker census)
      throws InterruptedException {
    Mismatch example =
        tally.simplest().stream()
            .filter(mismatch -> mismatch.distance() == 1)
            .findFirst()
            .orElseThrow();
    String text =
        "Every state one move from solved fails. "
            + solver.advice(example.kind(), example.actual());
    return new Diagnosis(text.strip(), census.take(List.of()).traits());
  }
}
