package clocksaudit.store;

import clocksaudit.audit.Failure;
import clocksaudit.audit.Mismatch;
import clocksaudit.audit.Rows;
import clocksaudit.problem.Notation;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.UUID;
import org.apache.parquet.hadoop.ParquetWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of one attempt at a slice. Its files join the report only if the driver takes
 * that attempt's receipt, so a retried slice is never stored twice. Its first mismatches are also
 * written one by one, at once, so that they outlive an attempt that dies.
 */
public final class Attempt implements Rows, Closeable {
  public static final Table<Mismatch> MISMATCHES = new Table<>("mismatches", Mismatch.class);
  static final Table<Solution> SOLUTIONS = new Table<>("solutions", Solution.class);

  private static final int SIGHTINGS = 20;

  /** A row of the solutions table. */
  public record Solution(
      long state, String dials, @Nullable Integer length, @Nullable String moves) {}

  /** A mismatch that some attempt saw. */
  public record Sighting(Failure failure, Answer answer) implements Serializable {}

  private final String name = UUID.randomUUID().toString();
  private final Journal journal;
  private final Puzzle puzzle;
  private @Nullable ParquetWriter<Mismatch> mismatches;
  private @Nullable ParquetWriter<Solution> solutions;
  private int sightings;

  public Attempt(Journal journal, Puzzle puzzle) throws IOException {
    journal.checkVisible();
    this.journal = journal;
    this.puzzle = puzzle;
  }

  public String name() {
    return name;
  }

  @Override
  public void mismatch(Failure failure, Answer answer) throws IOException {
    if (sightings < SIGHTINGS) {
      journal.checkVisible();
      Sealed.write(
          journal.seen().child(name), Integer.toString(sightings++), new Sighting(failure, answer));
    }
    if (mismatches == null) {
      mismatches = MISMATCHES.open(journal.file(MISMATCHES, name));
    }
    mismatches.write(failure.mismatch());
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
              Notation.FACES.line(puzzle, state),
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
