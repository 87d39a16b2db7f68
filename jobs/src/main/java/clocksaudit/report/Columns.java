package clocksaudit.report;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Notation;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.tally.LengthRow;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Statistics;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.apache.parquet.example.data.Group;

/** Turns values into the rows of the tables, and back. */
final class Columns {
  static final int FORMAT_VERSION = 1;

  private static final String SIMPLEST = "simplest_";

  private Columns() {}

  static Group row(Summary summary) {
    Group row =
        Table.SUMMARY
            .newRow()
            .append("format_version", FORMAT_VERSION)
            .append("puzzle", summary.subject().puzzle())
            .append("solver", summary.subject().solver())
            .append("passed", summary.passed())
            .append("complete", summary.complete())
            .append("states_total", summary.states().total())
            .append("states_checked", summary.states().checked())
            .append("states_solvable", summary.states().solvable())
            .append("mismatches", summary.mismatches())
            .append("digest", summary.digest())
            .append(
                "started_at",
                ChronoUnit.MICROS.between(Instant.EPOCH, summary.origin().startedAt()))
            .append("elapsed_ms", summary.origin().elapsedMs())
            .append("tool_version", summary.origin().toolVersion())
            .append("spark_version", summary.origin().sparkVersion())
            .append("states_planned", summary.states().planned())
            .append("any_shortest", summary.subject().anyShortest())
            .append("board_columns", summary.subject().columns())
            .append("kinds", summary.kinds())
            .append("diagnosis", summary.diagnosis());
    Statistics lengths = summary.lengths();
    if (lengths != null) {
      row.append("min_length", lengths.min())
          .append("max_length", lengths.max())
          .append("mean_length", lengths.mean())
          .append("median_length", lengths.median())
          .append("stddev_length", lengths.stddev());
    }
    return summary.simplest() == null ? row : append(row, SIMPLEST, summary.simplest());
  }

  static Summary summary(Group row) {
    return new Summary(
        new Summary.Subject(
            row.getString("puzzle", 0),
            row.getInteger("board_columns", 0),
            row.getString("solver", 0),
            row.getBoolean("any_shortest", 0)),
        new Summary.States(
            row.getLong("states_total", 0),
            row.getLong("states_planned", 0),
            row.getLong("states_checked", 0),
            row.getLong("states_solvable", 0)),
        row.getLong("mismatches", 0),
        row.getString("kinds", 0),
        has(row, "min_length") ? statistics(row) : null,
        row.getString("digest", 0),
        row.getString("diagnosis", 0),
        has(row, SIMPLEST + "state") ? simplest(row) : null,
        new Summary.Origin(
            Instant.EPOCH.plus(row.getLong("started_at", 0), ChronoUnit.MICROS),
            row.getLong("elapsed_ms", 0),
            row.getString("tool_version", 0),
            row.getString("spark_version", 0)));
  }

  private static Statistics statistics(Group row) {
    return new Statistics(
        row.getInteger("min_length", 0),
        row.getInteger("max_length", 0),
        row.getDouble("mean_length", 0),
        row.getDouble("median_length", 0),
        row.getDouble("stddev_length", 0));
  }

  static Group row(Mismatch mismatch) {
    return append(Table.MISMATCHES.newRow(), "", mismatch);
  }

  private static Group append(Group row, String prefix, Mismatch mismatch) {
    row.append(prefix + "state", (long) mismatch.state())
        .append(prefix + "dials", mismatch.dials())
        .append(prefix + "kind", mismatch.kind().toString())
        .append(prefix + "expected", mismatch.expected())
        .append(prefix + "detail", mismatch.detail());
    if (mismatch.distance() != Distances.UNSOLVABLE) {
      row.append(prefix + "bfs_distance", mismatch.distance());
    }
    return mismatch.actual() == null ? row : row.append(prefix + "actual", mismatch.actual());
  }

  private static Mismatch simplest(Group row) {
    return new Mismatch(
        Math.toIntExact(row.getLong(SIMPLEST + "state", 0)),
        row.getString(SIMPLEST + "dials", 0),
        Kind.valueOf(row.getString(SIMPLEST + "kind", 0).toUpperCase(Locale.ROOT)),
        has(row, SIMPLEST + "bfs_distance")
            ? row.getInteger(SIMPLEST + "bfs_distance", 0)
            : Distances.UNSOLVABLE,
        row.getString(SIMPLEST + "expected", 0),
        has(row, SIMPLEST + "actual") ? row.getString(SIMPLEST + "actual", 0) : null,
        row.getString(SIMPLEST + "detail", 0));
  }

  static Group row(LengthRow length) {
    return Table.LENGTHS
        .newRow()
        .append("length", length.length())
        .append("bfs_states", length.bfsStates())
        .append("solver_states", length.solverStates())
        .append("mismatches", length.mismatches());
  }

  static LengthRow length(Group row) {
    return new LengthRow(
        row.getInteger("length", 0),
        row.getLong("bfs_states", 0),
        row.getLong("solver_states", 0),
        row.getLong("mismatches", 0));
  }

  static Group row(SliceRow slice) {
    return Table.SLICES
        .newRow()
        .append("slice", slice.slice())
        .append("states", slice.states())
        .append("mismatches", slice.mismatches())
        .append("executor", slice.executor())
        .append("elapsed_ms", slice.elapsedMs());
  }

  static Group solution(Puzzle puzzle, int state, Answer answer) {
    Group row =
        Table.SOLUTIONS
            .newRow()
            .append("state", (long) state)
            .append("dials", Notation.FACES.line(puzzle, state));
    return answer.isMoves()
        ? row.append("length", answer.length()).append("moves", answer.text())
        : row;
  }

  private static boolean has(Group row, String column) {
    return row.getFieldRepetitionCount(column) > 0;
  }
}
