package clocksaudit.report;

import static java.util.stream.Collectors.joining;

import clocksaudit.message.Text;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Statistics;
import clocksaudit.tally.Tally;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The one row of the summary table.
 *
 * @param kinds how many mismatches there are of each kind, in words
 * @param lengths statistics of the answers that solve their state, or null if none does
 * @param diagnosis what the failures share, or empty
 * @param simplest the failure with the shortest right answer, or null
 */
public record Summary(
    Subject subject,
    States states,
    long mismatches,
    String kinds,
    @Nullable Statistics lengths,
    String digest,
    String diagnosis,
    @Nullable Mismatch simplest,
    Origin origin) {

  /** What was audited. */
  public record Subject(String puzzle, int columns, String solver, boolean anyShortest) {}

  /** How many states the puzzle has, were to be judged, were judged, and of those are solvable. */
  public record States(long total, long planned, long checked, long solvable) {}

  /** When and with what the report was made. */
  public record Origin(
      Instant startedAt, long elapsedMs, String toolVersion, String sparkVersion) {}

  public static Summary of(
      Subject subject, States states, Tally tally, String diagnosis, Origin origin) {
    String kinds =
        tally.mismatchesByKind().entrySet().stream()
            .map(kind -> Text.count(kind.getValue()) + " " + kind.getKey())
            .collect(joining(", "));
    Mismatch simplest = tally.simplest().isEmpty() ? null : tally.simplest().get(0);
    return new Summary(
        subject,
        states,
        tally.mismatches(),
        kinds,
        tally.statistics(),
        tally.digest(),
        diagnosis,
        simplest,
        origin);
  }

  public boolean passed() {
    return mismatches == 0;
  }

  boolean complete() {
    return states.checked() == states.total();
  }
}
