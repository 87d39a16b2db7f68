package clocksaudit.api.spark;

import clocksaudit.cli.Embedded;
import clocksaudit.report.Summary;
import clocksaudit.spark.Application;
import java.util.List;
import org.apache.spark.SparkContext;

/**
 * Runs an audit on a Spark context that the caller owns.
 *
 * <pre>
 * SparkAudit.Result result =
 *     SparkAudit.run(spark.sparkContext(), List.of("--solver", "com.acme.Mine", "--output", path));
 * </pre>
 *
 * <p>It leaves the context running, and as it found it. A solver that fails is a result, and no
 * exception.
 */
public final class SparkAudit {
  private SparkAudit() {}

  /**
   * The verdict of an audit.
   *
   * @param passed whether every state that was judged was answered correctly
   * @param complete whether every state of the problem was judged
   * @param digest a hash of all the answers
   * @param report the folder that holds the Parquet tables
   * @param text what the command line would print
   */
  public record Result(
      boolean passed,
      boolean complete,
      long statesChecked,
      long mismatches,
      String digest,
      String report,
      String text) {}

  /**
   * Runs the audit, and waits for its report. Interrupting the calling thread cancels the audit,
   * and keeps its work for {@code --resume}.
   *
   * @param options those of {@code clocks-audit run}, except {@code --master} and {@code --conf}
   * @throws IllegalArgumentException for bad options or input
   * @throws IllegalStateException if the audit could not finish, or was interrupted
   */
  public static Result run(SparkContext context, List<String> options) {
    Embedded.Finished finished = Embedded.run(Application.of(context), List.copyOf(options));
    Summary summary = finished.summary();
    return new Result(
        summary.passed(),
        summary.complete(),
        summary.states().checked(),
        summary.mismatches(),
        summary.digest(),
        finished.folder().toString(),
        finished.text());
  }
}
