package clocksaudit.report;

import clocksaudit.order.Slice;
import clocksaudit.tally.Attempt;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** One row of the slices table. */
public record SliceRow(int slice, long states, long mismatches, String executor, long elapsedMs) {
  /** Adds up the slices that have one number, such as those of the edge states and slice 0. */
  public static List<SliceRow> of(List<Attempt> attempts) {
    SortedMap<Integer, SliceRow> rows = new TreeMap<>();
    for (Attempt attempt : attempts) {
      Slice judged = attempt.judged();
      rows.merge(
          judged.number(),
          new SliceRow(
              judged.number(),
              judged.size(),
              attempt.mismatches(),
              attempt.executor(),
              attempt.elapsedMs()),
          SliceRow::plus);
    }
    return List.copyOf(rows.values());
  }

  private SliceRow plus(SliceRow later) {
    return new SliceRow(
        slice,
        states + later.states,
        mismatches + later.mismatches,
        later.executor,
        elapsedMs + later.elapsedMs);
  }
}
