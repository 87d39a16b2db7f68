package clocksaudit.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Cli;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.Puzzles;
import clocksaudit.slice.Receipt;
import clocksaudit.slice.Slice;
import clocksaudit.solver.BuiltIn;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
  void aFileThatArrivesDuringTheRunIsKept() {
    run().assertStatus(0);
    Path mine = report().resolve("mine");
    Cli.run(
            "run",
            "--output",
            report(),
            "--overwrite",
            "--sample",
            8,
            Cli.row("touch '" + mine + "'"))
        .assertRefused(3, "changed during the run");
    assertThat(mine).exists();
    assertThat(Cli.run("show", report()).assertStatus(0).out()).contains("merlin");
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
  void aSliceWhoseRowsAreMissingIsNotPublished() throws IOException {
    try (Draft draft = Draft.open(report().toString(), false, new Configuration())) {
      Puzzle puzzle = Puzzles.load("merlin");
      Tally tally = new Tally(puzzle);
      Summary summary = new Summary(null, null, 2, "", null, "", "", null, null);
      Findings findings =
          new Findings(
              puzzle,
              BuiltIn.ENUMERATION,
              summary,
              tally,
              List.of(new Receipt(new Slice(0, 0, 2), 2, "1", 0, 7)),
              null);
      assertThatThrownBy(() -> ReportWriter.write(draft, findings, false))
          .hasMessageContaining("shared storage");
      try (SliceFiles files = new SliceFiles(draft.attempts(), 7, puzzle, false)) {
        files.mismatch(new Mismatch(0, "", Kind.CRASHED, 0, "", null, ""));
      }
      assertThatThrownBy(() -> ReportWriter.write(draft, findings, false))
          .hasMessageContaining("holds 1 row where 2 were counted");
    }
  }
}
