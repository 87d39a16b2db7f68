package clocksaudit.store;

import static java.util.Objects.requireNonNull;

import clocksaudit.judge.AttemptOutput;
import clocksaudit.problem.format.BoardLine;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import org.apache.parquet.hadoop.ParquetWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes what one attempt at a slice finds. Its rows join the report only if the driver takes that
 * attempt's result, so a retried slice is never stored twice. What bears on the verdict is also
 * written to the journal at once, in small files, so that it outlives an attempt that dies.
 */
public final class AttemptWriter implements AttemptOutput, Closeable {
  public static final Table<Mismatch> MISMATCHES = new Table<>("mismatches", Mismatch.class);
  static final Table<Solution> SOLUTIONS = new Table<>("solutions", Solution.class);

  private static final int MISMATCHES_WRITTEN_AT_ONCE = 20;

  /** A row of the solutions table. */
  public record Solution(
      long state, String dials, @Nullable Integer length, @Nullable String moves) {}

  private final String name = UUID.randomUUID().toString();
  private final Journal journal;

  /** Null unless every answer is stored. */
  private final @Nullable BoardLine boards;

  private @Nullable ParquetWriter<Mismatch> mismatches;
  private @Nullable ParquetWriter<Solution> solutions;
  private int writtenAtOnce;
  private boolean hasFailed;

  public AttemptWriter(Journal journal, Puzzle puzzle) throws IOException {
    journal.checkVisible();
    this.journal = journal;
    boards = journal.solutions() ? new BoardLine(puzzle) : null;
  }

  public String name() {
    return name;
  }

  @Override
  public void mismatch(PlacedMismatch failure, Answer answer) throws IOException {
    if (writtenAtOnce < MISMATCHES_WRITTEN_AT_ONCE) {
      journal.addEvidence(
          name, Integer.toString(writtenAtOnce++), new Journal.Evidence(failure, answer));
    }
    hasFailed = true;
    writeRow(failure.row());
  }

  /** For an attempt whose failures may not be the solver's. */
  public void withdrawEvidence() throws IOException {
    journal.removeEvidence(name);
  }

  public void writeRow(Mismatch mismatch) throws IOException {
    if (mismatches == null) {
      mismatches = MISMATCHES.open(journal.file(MISMATCHES, name));
    }
    mismatches.write(mismatch);
  }

  @Override
  public void unlocatedMismatch(PlacedMismatch failure, Answer answer) throws IOException {
    if (!hasFailed) {
      journal.addEvidence(name, "unlocated", new Journal.Evidence(failure, answer));
    }
    hasFailed = true;
  }

  @Override
  public void mustBeJudged(long position) throws IOException {
    if (!hasFailed) {
      journal.addRequiredPosition(position);
    }
  }

  @Override
  public void withdrawProvisionalResults() throws IOException {
    journal.withdrawProvisionalResults(name);
  }

  @Override
  public void answer(long state, Answer answer) throws IOException {
    if (journal.solutions()) {
      if (solutions == null) {
        solutions = SOLUTIONS.open(journal.file(SOLUTIONS, name));
      }
      boolean counts = answer.fault() == null && !answer.isImpossible();
      solutions.write(
          new Solution(
              state,
              requireNonNull(boards).of(state),
              counts ? answer.count() : null,
              answer.isMoves() ? answer.text() : null));
    }
  }

  @Override
  @SuppressWarnings("try")
  public void close() throws IOException {
    try (ParquetWriter<Mismatch> first = mismatches;
        ParquetWriter<Solution> second = solutions) {
      // Both are closed, whichever fails.
    }
  }
}
