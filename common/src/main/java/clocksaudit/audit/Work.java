package clocksaudit.audit;

import clocksaudit.puzzle.Puzzle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Some finished slices: their receipts, and the tally of them all. */
public record Work(List<Receipt> receipts, Tally tally) implements Serializable {
  public static Work none(Puzzle puzzle) {
    return new Work(new ArrayList<>(), new Tally(puzzle));
  }

  public static Work of(Receipt receipt, Tally tally) {
    return new Work(new ArrayList<>(List.of(receipt)), tally);
  }

  public void merge(Work other) {
    receipts.addAll(other.receipts);
    tally.merge(other.tally);
  }
}
