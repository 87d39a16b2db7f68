package clocksaudit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.order.Slice;
import clocksaudit.progress.Progress;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.text.UnfinishedException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private OutputFolder output() throws IOException {
    return new OutputFolder(HadoopFolder.named(report().toString(), new Configuration()));
  }

  private Cli run(Object... args) {
    return Cli.run("run", "--puzzle", "merlin", "--output", report(), List.of(args));
  }

  @Test
  void anExistingOutputIsRefusedUnlessItIsAReportToOverwrite() {
    run("--solutions").assertStatus(0);
    run().assertRefused(2, "already exists", "--overwrite");
    run("--overwrite").assertStatus(0);
    assertThat(report().resolve("solutions")).doesNotExist();
    assertThat(folder.toFile().list()).containsExactly("report");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "notes.txt",
        "cases/mine.in",
        "summary/part-00001.parquet",
        "mine/deep/file",
        "report.html"
      })
  void overwriteKeepsAReportThatHoldsAnythingOfTheUsers(String name) throws IOException {
    run().assertStatus(0);
    Path mine = report().resolve(name);
    Files.createDirectories(mine.getParent());
    Files.writeString(mine, "mine");
    run("--overwrite").assertRefused(2, "replaces nothing but a report");
    assertThat(mine).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "_SUCCESS", "_FILES"})
  void overwriteKeepsWhatOnlyLooksLikeAReport(String name) throws IOException {
    Path mine = report().resolve(name);
    Files.createDirectories(mine.getParent());
    Files.writeString(mine, "");
    run("--overwrite").assertRefused(2, "replaces nothing but a report");
    assertThat(mine).isRegularFile();
  }

  @Test
  void aFileThatArrivesDuringTheRunIsKeptAndSoIsTheNewReport() throws Exception {
    run().assertStatus(0);
    Path mine = report().resolve("mine");
    Cli run =
        Cli.run(
                "run",
                "--output",
                report(),
                "--overwrite",
                "--sample",
                8,
                Cli.row("touch '" + mine + "'; echo 1; exit"))
            .assertStatus(1);
    assertThat(mine).exists();
    assertThat(DuckDb.query(report(), "select puzzle from {summary}")).containsExactly("merlin");
    Cli.run("show", report()).assertRefused(3, "no verdict");
    File[] beside = folder.toFile().listFiles((parent, name) -> !name.equals("report"));
    assertThat(beside).hasSize(1);
    assertThat(run.err()).contains("changed during the run", "It is whole in " + beside[0]);
    assertThat(Cli.run("show", beside[0]).assertStatus(1).out())
        .isEqualTo(run.out())
        .contains("--recheck " + beside[0] + " ");
    assertThat(beside[0].toPath().resolve("report.html"))
        .content()
        .contains("--recheck " + beside[0]);
  }

  @Test
  void aReportThatIsRescuedInAnObjectStoreStaysUnderTheOutputsPrefix() {
    Cli run =
        Cli.run(
                "run",
                "--conf=spark.hadoop.fs.bucket.impl="
                    + KilledWhilePublishingTest.WatchedFiles.class.getName(),
                "--output=bucket://" + report(),
                "--sample=8",
                Cli.row("touch '" + report().resolve("mine") + "'"))
            .assertStatus(0);
    assertThat(run.err()).contains("It is whole in bucket:" + report() + "/");
    assertThat(folder.toFile().list()).containsExactly("report");
  }

  @Test
  void whatAFileManagerLeavesBlocksNothing() throws IOException {
    Files.createDirectories(report().resolve("lost+found"));
    run().assertStatus(0);
    String drop =
        "cd '" + report() + "' && touch .DS_Store cases/Thumbs.db summary/._part-00000.parquet";
    for (int time = 0; time < 2; time++) {
      Cli.run("run", "--output", report(), "--overwrite", "--sample", 8, Cli.row("(" + drop + ")"))
          .assertStatus(0);
    }
    assertThat(Cli.run("show", report()).assertStatus(0).out()).contains("row");
    assertThat(folder.toFile().list()).containsExactly("report");
    assertThat(report().resolve("lost+found")).exists();
  }

  @Test
  void anEmptyFolderIsAGoodOutputAndStaysTheSameFolder() throws IOException {
    Object before = Files.getAttribute(Files.createDirectory(report()), "fileKey");
    run().assertStatus(0);
    assertThat(Files.getAttribute(report(), "fileKey")).isEqualTo(before);
    assertThat(report().toFile().list())
        .contains("_SUCCESS")
        .noneMatch(name -> name.startsWith("."));
  }

  @Test
  void aRunThatIsAliveKeepsItsOutputFromOthers() throws Exception {
    try (Draft draft = Draft.open(output())) {
      run("--overwrite").assertRefused(2, "Another run is writing");
      draft.checkHeld();
      draft.discard();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aRunThatHasLostItsDraftCannotTouchTheWorkOfTheRunThatTookIt() throws Exception {
    AuditKey wrong = AuditKey.of(Map.of("the solver", "wrong"));
    AuditKey right = AuditKey.of(Map.of("the solver", "right"));
    try (Draft paused = Draft.open(output())) {
      paused.reset(wrong);
      Journal journal = paused.journal(wrong, 0, false);
      journal.create();
      AttemptWriter task = new AttemptWriter(journal, PuzzleFile.load("merlin"));
      // This is how the lease looks to both runs once the first has been silent for too long.
      Files.delete(folder.resolve(".clocks-audit-draft-report").resolve(Lease.NAME));
      assertThat(paused.isHeld()).isFalse();
      try (Draft next = Draft.open(output())) {
        next.reset(right);
        assertThatThrownBy(() -> task.mustBeJudged(0)).isInstanceOf(UnfinishedException.class);
        assertThatThrownBy(() -> paused.reset(wrong)).hasMessageContaining("taken over");
        assertThatThrownBy(paused::newReport).hasMessageContaining("taken over");
        assertThat(output().keyOfDraft()).contains(right);
        assertThat(next.hasWork()).isFalse();
      }
    }
  }

  @Test
  void anOutputsNameIsTakenAsItIsWritten() {
    Path odd = folder.resolve("12:30 #1?%41*[a]");
    for (int run = 0; run < 2; run++) {
      Cli.run("run", "--puzzle", "merlin", "--output", odd, "--overwrite", "--solutions")
          .assertStatus(0);
    }
    assertThat(odd.resolve("_SUCCESS")).exists();
    Cli.run("show", odd).assertStatus(0);
    Cli.run("show", "run-12:30").assertRefused(2, "no such folder");
  }

  @Test
  void anOutputThatIsALinkStaysALink() throws IOException {
    Path real = Files.createDirectory(folder.resolve("real"));
    Files.createSymbolicLink(report(), real);
    run("--overwrite").assertStatus(0);
    assertThat(report()).isSymbolicLink();
    assertThat(real.resolve("_SUCCESS")).exists();
  }

  @Test
  void anUnwritableOutputIsRefusedBeforeAnyWork() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    Cli.run("run", "--output", file.resolve("report")).assertRefused(2, "Cannot write a report");
    Cli.run("run", "--output", "nonsense://x/y").assertRefused(2, "Cannot write a report");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void runsThatRaceLeaveOneWholeReport(boolean overwrite) throws Exception {
    Race.assertOneWholeReportIsLeft(folder.toString(), overwrite);
  }

  @Test
  void aSliceWhoseRowsAreMissingIsNotPublished() throws Exception {
    try (Draft draft = Draft.open(output())) {
      Journal journal = new Journal(draft.journals().create(), false);
      AttemptWriter attempt = new AttemptWriter(journal, PuzzleFile.load("merlin"));
      Progress progress = new Progress(new PrintWriter(Writer.nullWriter()), false, () -> 0);
      Slice slice = new Slice(0, 0, 2);
      List<Attempt> attempts = List.of(new Attempt(slice, 2, "1", 0, attempt.name(), null, false));
      assertThatThrownBy(() -> journal.copyRows(attempts, draft.newReport(), progress))
          .hasMessageContaining("holds 0 rows where 2 were counted");
      attempt.mismatch(
          new PlacedMismatch(
              new Mismatch(0, "", MismatchKind.CRASHED, 0, "", null, "", null),
              0,
              slice.range(),
              Recurrence.UNTRIED),
          new Answer());
      attempt.close();
      assertThatThrownBy(() -> journal.copyRows(attempts, draft.newReport(), progress))
          .hasMessageContaining("holds 1 row where 2 were counted");
    }
  }
}
