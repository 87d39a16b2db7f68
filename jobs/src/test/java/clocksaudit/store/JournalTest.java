package clocksaudit.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.order.Slice;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  private static final Puzzle PUZZLE = PuzzleFile.load("merlin");

  private static boolean rowsAreAway;

  @TempDir Path folder;

  /** Local files whose Parquet files cannot be read for a while. */
  public static final class FlakyFiles extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("flaky:///");
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize)
        throws IOException {
      if (rowsAreAway && path.getName().endsWith(".parquet")) {
        throw new IOException("the storage is away");
      }
      return super.open(path, bufferSize);
    }
  }

  private Journal journalWithOneMismatch() throws IOException {
    Configuration hadoop = new Configuration();
    hadoop.set("fs.flaky.impl", FlakyFiles.class.getName());
    Journal journal = new Journal(HadoopFolder.named("flaky://" + folder, hadoop), false);
    try (AttemptWriter attempt = new AttemptWriter(journal, PUZZLE)) {
      Slice slice = new Slice(0, 0, 1);
      attempt.mismatch(
          new PlacedMismatch(
              new Mismatch(0, "", MismatchKind.CRASHED, 0, "", null, "", null),
              0,
              slice.range(),
              Recurrence.UNTRIED),
          new Answer());
      Attempt summary = new Attempt(slice, 1, "1", 0, attempt.name(), null, false);
      journal.save(List.of(new TaskResult(summary, new Tally(PUZZLE), 0, null)));
    }
    return journal;
  }

  private static List<TaskResult> load(Journal journal) throws IOException {
    List<TaskResult> results = new ArrayList<>();
    journal.load(results::add);
    return results;
  }

  @Test
  void aPassingStorageErrorLosesNothing() throws IOException {
    Journal journal = journalWithOneMismatch();
    rowsAreAway = true;
    try {
      assertThatThrownBy(() -> load(journal)).hasMessage("the storage is away");
    } finally {
      rowsAreAway = false;
    }
    assertThat(load(journal)).hasSize(1);
  }

  @Test
  void oneChangedByteInAPageIsSeen() throws IOException {
    Journal journal = journalWithOneMismatch();
    Path rows = folder.resolve("rows").toFile().listFiles()[0].toPath();
    byte[] bytes = Files.readAllBytes(rows);
    // Each page is a gzip stream. Its header holds a time, which a decoder would ignore.
    bytes[new String(bytes, ISO_8859_1).indexOf("\u001f\u008b") + 5] ^= 1;
    Files.write(rows, bytes);
    assertThat(load(journal)).isEmpty();
  }

  @Test
  void aSliceWhoseRowsAreDamagedIsJudgedAgainAndItsMismatchStays() throws IOException {
    Journal journal = journalWithOneMismatch();
    Files.writeString(folder.resolve("rows").toFile().listFiles()[0].toPath(), "PAR1");
    assertThat(load(journal)).isEmpty();
    assertThat(journal.evidenceExcept(Set.of())).hasSize(1);
  }
}
