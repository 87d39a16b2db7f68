package clocksaudit.grade;

import clocksaudit.report.Report;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Notices when nearly a whole class fails in one way, which is more often the teacher's mistake
 * than theirs.
 */
final class SharedFailure {
  private static final int FEWEST_ROWS = 3;
  private static final double NEARLY_ALL = 0.8;

  private SharedFailure() {}

  /** A warning, or nothing. */
  static String warning(Grades grades) {
    long most =
        grades.lines().stream()
            .filter(
                line ->
                    line.verdict() == Grades.Verdict.FAILED
                        || line.verdict() == Grades.Verdict.NOT_COMPILED)
            .collect(
                Collectors.groupingBy(
                    line -> way(line, grades.reports().get(line.solver())), Collectors.counting()))
            .values()
            .stream()
            .reduce(0L, Math::max);
    return most < FEWEST_ROWS || (double) most < NEARLY_ALL * grades.lines().size()
        ? ""
        : "%s of the %s fail in the same way, so the problem file or the harness may be at fault. Check those before you use the grades."
            .formatted(
                Text.count(most),
                Text.count(
                    grades.lines().size(),
                    grades.lines().get(0).student() == null ? "solver" : "student"));
  }

  /**
   * The kind of failure and the simplest board that shows it, or else the first error without its
   * file's name.
   */
  private static String way(Grades.Line line, @Nullable Report report) {
    Mismatch simplest = report == null ? null : report.summary().simplest();
    return simplest == null
        ? line.brief().replaceAll("'[^']*\\.\\w+'|\\S+:\\d+:\\S*", "")
        : simplest.kind() + " " + simplest.state();
  }
}
