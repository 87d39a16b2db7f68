package clocksaudit.report;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.tally.TraitCounts;
import java.util.ArrayList;
import java.util.List;

/**
 * The page's board of failure rates: for each dial and face, the share of such states that fail.
 */
record FailureMap(int columns, List<Dial> dials) {
  record Dial(String name, List<Face> faces) {}

  /** The bar is drawn against the highest rate on the board. */
  record Face(int face, String rate, String bar, String failed, String judged) {}

  static FailureMap of(Puzzle puzzle, TraitCounts failing, TraitCounts judged) {
    double highest = 0;
    for (int dial = 0; dial < puzzle.dials(); dial++) {
      for (int steps : failing.values(dial)) {
        highest =
            Math.max(highest, (double) failing.count(dial, steps) / judged.count(dial, steps));
      }
    }
    List<Dial> dials = new ArrayList<>();
    for (int dial = 0; dial < puzzle.dials(); dial++) {
      List<Face> faces = new ArrayList<>();
      for (int steps = 0; steps < puzzle.faceCount(); steps++) {
        long failed = failing.count(dial, steps);
        long all = judged.count(dial, steps);
        faces.add(
            new Face(
                puzzle.faces().get(steps),
                all == 0 ? "n/a" : Text.percent(failed, all),
                Page.share((double) failed, highest * (double) all),
                Text.count(failed),
                Text.count(all)));
      }
      dials.add(new Dial(puzzle.dialName(dial), faces));
    }
    return new FailureMap(puzzle.columns(), dials);
  }
}
