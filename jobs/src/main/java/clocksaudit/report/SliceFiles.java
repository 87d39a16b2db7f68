package clocksaudit.report;

import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.slice.Rows;
import clocksaudit.tally.Mismatch;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetWriter;

/**
 * Writes the rows of one attempt at a slice, from its executor. The files join the report only if
 * the driver takes that attempt's receipt, so a retried slice is never stored twice.
 */
public final class SliceFiles implements Rows, Closeable {
  private final Folder attempts;
  private final long attempt;
  private final Puzzle puzzle;
  private final boolean solutions;
  private final Map<Table, ParquetWriter<Group>> writers = new EnumMap<>(Table.class);

  public SliceFiles(Folder attempts, long attempt, Puzzle puzzle, boolean solutions)
      throws IOException {
    if (!attempts.exists()) {
      throw notShared();
    }
    this.attempts = attempts;
    this.attempt = attempt;
    this.puzzle = puzzle;
    this.solutions = solutions;
  }

  static UnfinishedException notShared() {
    return new UnfinishedException(
        "The executors and the driver do not see the same --output. Use shared storage, such as HDFS, an object store or a mount that every machine has.");
  }

  static String name(Table table, long attempt) {
    return table + "-" + attempt + ".parquet";
  }

  @Override
  public void mismatch(Mismatch mismatch) throws IOException {
    write(Table.MISMATCHES, Columns.row(mismatch));
  }

  @Override
  public void answer(int state, Answer answer) throws IOException {
    if (solutions) {
      write(Table.SOLUTIONS, Columns.solution(puzzle, state, answer));
    }
  }

  private void write(Table table, Group row) throws IOException {
    ParquetWriter<Group> writer = writers.get(table);
    if (writer == null) {
      writer = table.open(attempts, name(table, attempt));
      writers.put(table, writer);
    }
    writer.write(row);
  }

  @Override
  public void close() throws IOException {
    for (ParquetWriter<Group> writer : writers.values()) {
      writer.close();
    }
  }
}
