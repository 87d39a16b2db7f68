package clocksaudit.report;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.store.Columns;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.Statistics;
import clocksaudit.tally.StopReason;
import java.time.Instant;
import java.util.Map;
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
 * @param stopReason null if all that was planned was judged
 * @param usage null unless the solver is a program
 * @param hints likely causes and things to try, one on each line, or null
 * @param labels those of --label, or null in a report of release 0.4.0 or earlier
 * @param applicationId Spark's, for the run that finished the audit, or null in such a report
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
    Setup setup,
    @Nullable StopReason stopReason,
    @Nullable PeakUsage usage,
    @Nullable String hints,
    @Nullable Map<String, String> labels,
    @Nullable String applicationId) {
  public static final int FORMAT_VERSION = 1;

  /** Release 0.1.0 stored no set-up. Its audits were of a plain puzzle, judged by BFS. */
  private static final Setup OF_FIRST_RELEASE =
      new Setup(null, "bfs", null, false, null, "", "", null, "", null, null);

  public Summary {
    setup = requireNonNullElse(setup, OF_FIRST_RELEASE);
  }

  /** How many states the problem has, were judged, and of those are solvable. */
  public record States(long total, long checked, long solvable) {}

  /** When and with what the report was made. */
  public record Origin(
      Instant startedAt, long elapsedMs, String toolVersion, String sparkVersion) {}

  /**
   * What was audited, and how.
   *
   * @param problem null for a plain puzzle
   * @param build the command that built a source
   * @param options those of the command line that bear on the verdict
   * @param symbols how the solver was given each face, with spaces between
   * @param recheckOf the report whose failures were judged again
   * @param tryCommand a command that passed a trial where this one failed
   */
  public record Setup(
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
}
