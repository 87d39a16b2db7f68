package clocksaudit.report;

import static java.util.Objects.requireNonNull;

import clocksaudit.store.Columns;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.Statistics;
import clocksaudit.tally.StopReason;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one row of the summary table. Its components are the table's {@link Columns}: add to their
 * end, as values that may be null, so that earlier reports still open.
 *
 * @param complete whether every state of the problem was judged
 * @param lengths statistics of the answers that solve their state, or null if none does
 * @param kinds how many mismatches there are of each kind, in words
 * @param diagnosis why the solver fails, in words, or empty
 * @param simplest the failure with the shortest right answer, or null
 * @param subject null in a report of release 0.1.0
 * @param stopReason null if all that was planned was judged
 * @param usage null unless the solver is a program
 */
public record Summary(
    int formatVersion,
    String puzzle,
    String solver,
    boolean passed,
    boolean complete,
    @Columns.Prefix("states_") States states,
    long mismatches,
    @Nullable Statistics lengths,
    String digest,
    Origin origin,
    long statesPlanned,
    boolean anyShortest,
    int boardColumns,
    String kinds,
    String diagnosis,
    @Columns.Prefix("simplest_") @Nullable Mismatch simplest,
    @Nullable Subject subject,
    @Nullable StopReason stopReason,
    @Nullable PeakUsage usage) {
  public static final int FORMAT_VERSION = 1;

  /** How many states the problem has, were judged, and of those are solvable. */
  public record States(long total, long checked, long solvable) {}

  /** When and with what the report was made. */
  public record Origin(
      Instant startedAt, long elapsedMs, String toolVersion, String sparkVersion) {}

  /**
   * What was audited, and how.
   *
   * @param problem null for a puzzle as it stands
   * @param build the command that built a source
   * @param options those of the command line that bear on the verdict
   * @param symbols how the solver was given each face, with spaces between
   * @param recheckOf the report whose failures were judged again
   * @param tryCommand a command that passed a trial where this one failed
   */
  public record Subject(
      @Nullable String problem,
      String referee,
      @Nullable String solverSha256,
      boolean sandboxed,
      @Nullable String build,
      String options,
      String puzzleText,
      @Nullable String problemText,
      String symbols,
      @Nullable String recheckOf,
      @Nullable String tryCommand) {}

  /** A failing state's dials in reading order, as the solver was given them. */
  public List<String> dials(Mismatch mismatch) {
    List<String> faces = List.of(mismatch.dials().split(" "));
    return subject == null
        ? faces
        : IntStream.of(steps(mismatch)).mapToObj(symbols()::get).toList();
  }

  public List<String> symbols() {
    return List.of(requireNonNull(subject).symbols().split(" "));
  }

  public int[] steps(Mismatch mismatch) {
    int faces = symbols().size();
    int[] steps = new int[mismatch.dials().split(" ", -1).length];
    long rest = mismatch.state();
    for (int dial = steps.length - 1; dial >= 0; dial--, rest /= faces) {
      steps[dial] = (int) (rest % faces);
    }
    return steps;
  }
}
