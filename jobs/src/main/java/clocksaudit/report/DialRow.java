package clocksaudit.report;

import clocksaudit.analysis.CellCounts;
import clocksaudit.problem.Problem;
import clocksaudit.tally.Trait;
import clocksaudit.tally.TraitCounts;
import java.util.ArrayList;
import java.util.List;

/**
 * One row of the dials table: the judged states with one dial at one face.
 *
 * @param face as the solver was given it
 */
public record DialRow(String dial, String face, long states, long mismatches) {
  public static List<DialRow> of(Problem problem, CellCounts judged, TraitCounts failing) {
    List<String> symbols = problem.format().symbols();
    List<DialRow> rows = new ArrayList<>();
    for (int dial = 0; dial < problem.puzzle().cells(); dial++) {
      for (int steps = 0; steps < symbols.size(); steps++) {
        rows.add(
            new DialRow(
                problem.puzzle().cellName(dial),
                symbols.get(steps),
                judged.count(dial, steps),
                failing.count(Trait.cell(dial), steps)));
      }
    }
    return rows;
  }
}
