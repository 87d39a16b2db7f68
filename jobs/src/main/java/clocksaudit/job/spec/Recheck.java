package clocksaudit.job.spec;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.StoredPuzzle;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.store.AttemptWriter;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** The states that failed in a stored report, those of its simplest cases first. */
public final class Recheck implements Serializable {
  public static final int MAX_STATES = 1 << 22;

  private final String report;
  private final long[] states;

  private Recheck(String report, long[] states) {
    this.report = report;
    this.states = states;
  }

  /** Refuses the report of another puzzle or problem. */
  public static Recheck of(HadoopFolder folder, Problem problem) throws IOException {
    Report report = Report.read(folder);
    Summary summary = report.summary();
    Summary.Setup setup = summary.setup();
    Puzzle puzzle = problem.puzzle();
    // A report of release 0.1.0 has only the puzzle's name and size.
    boolean samePuzzle =
        setup.puzzleText().isEmpty()
            ? summary.puzzle().equals(puzzle.name())
                && summary.states().total() == puzzle.states()
                && summary.boardColumns() == puzzle.columns()
            : new StoredPuzzle(setup.puzzleText())
                .identity()
                .equals(new StoredPuzzle(puzzle.text()).identity());
    if (!samePuzzle || !ProblemFile.poses(requireNonNullElse(setup.problemText(), ""), problem)) {
      String name = requireNonNullElse(setup.problem(), summary.puzzle());
      throw new BadInputException(
          "%s is a report of another %s, %s. Give the --puzzle or --problem that it was made with."
              .formatted(folder, samePuzzle ? "problem" : "puzzle", Text.quote(name)));
    }
    if (summary.mismatches() > MAX_STATES) {
      throw new BadInputException(
          "%s has %s. The limit for --recheck is %s; use --sample or --time-budget."
              .formatted(
                  folder, Text.count(summary.mismatches(), "mismatch"), Text.count(MAX_STATES)));
    }
    LongStream.Builder failed = LongStream.builder();
    // A failure may depend on the earlier states of its input, so all of them are kept, in order.
    report.cases().forEach(row -> LongStream.of(row.test().stateNumbers()).forEach(failed));
    AttemptWriter.MISMATCHES.forEachNumberIn(folder, "state", failed);
    return new Recheck(folder.toString(), failed.build().distinct().toArray());
  }

  public String report() {
    return report;
  }

  /** The hash of its states, in their order. */
  public String sha256() {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * states.length);
    bytes.asLongBuffer().put(states);
    return Sha256.of(bytes.array());
  }

  public long[] states() {
    return states;
  }
}
