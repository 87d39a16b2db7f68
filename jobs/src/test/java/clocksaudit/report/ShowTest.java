package clocksaudit.report;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.grade.Grades;
import clocksaudit.job.spec.Recheck;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.user.UserPuzzle;
import clocksaudit.store.HadoopFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShowTest {
  /** Written by release 0.1.0. Never make it anew: every later release must open it as it is. */
  private static final Path VERSION_1 = Path.of("src/test/reports/version-1");

  @TempDir Path folder;
  private Path report;

  @BeforeEach
  void copyTheStoredReport() throws IOException {
    report = folder.resolve("report");
    try (Stream<Path> files = Files.walk(VERSION_1)) {
      for (Path file : files.toList()) {
        Files.copy(file, report.resolve(VERSION_1.relativize(file)));
      }
    }
  }

  @Test
  void opensAVersion1Report() {
    assertThat(Cli.run("show", report).assertStatus(1).out())
        .contains(
            "FAILED  3 of 729 boards failed.",
            "3 crashed",
            "2026-12-31 00:55:39 UTC",
            "  2 2 2 2 2 0\n",
            "1 2 3 4 5",
            "exit status 7; stderr: overflow",
            "    12           1           1");
  }

  @Test
  void opensTheReportAndTheGradesOfRelease020() {
    assertThat(Cli.run("show", "src/test/reports/0.2.0-report").assertStatus(1).out())
        .contains(
            "FAILED  2 of the 100 boards tried failed. That is a sample of the 65,536.",
            "poj-1753",
            "2 wrong_count",
            "  w w w w\n")
        .doesNotContain("mktemp");
    assertThat(Cli.run("show", "src/test/reports/0.2.0-grades").assertStatus(1).out())
        .contains(
            "Of 3 solvers, 1 passed (only on a sample), 1 failed and 1 did not compile.",
            "tests/01.in catches 1 solver",
            "1 file in no known language");
  }

  @Test
  void overwritesAVersion1Report() {
    assertThat(
            Cli.run("run", "--puzzle", "merlin", "--output", report, "--overwrite")
                .assertStatus(0)
                .out())
        .contains("merlin");
  }

  @Test
  void refusesWhatIsNoReport() {
    Cli.run("show", folder).assertRefused(2, "is not a report");
    Cli.run("show", folder.resolve("missing")).assertRefused(2, "no such folder");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_SUCCESS",
        "_FILES",
        "mismatches/part-00000.parquet",
        "summary/part-00000.parquet"
      })
  void refusesAReportWithAFileMissing(String name) throws IOException {
    Files.delete(report.resolve(name));
    Cli.run("show", report).assertRefused(2, "is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary", "lengths", "mismatches"})
  void refusesATableThatWasCutShort(String table) throws IOException {
    Path file = report.resolve(table + "/part-00000.parquet");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
    Cli.run("show", report).assertRefused(2, "is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary", "mismatches"})
  void refusesATableWithOneBitChanged(String table) throws IOException {
    Path file = report.resolve(table + "/part-00000.parquet");
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 3] ^= 1;
    Files.write(file, bytes);
    Cli.run("show", report).assertRefused(2, "is damaged");
  }

  @Test
  void refusesATableWithAFileTooMany() throws IOException {
    Files.copy(
        report.resolve("mismatches/part-00000.parquet"),
        report.resolve("mismatches/part-00001.parquet"));
    Cli.run("show", report).assertRefused(2, "'mismatches/part-00001.parquet' was added");
  }

  @Test
  void refusesANewerFormat() throws Exception {
    DuckDb.query(
        report,
        "copy (select 2 as format_version) to '"
            + report.resolve("summary/part-00000.parquet")
            + "'");
    Cli.run("show", report).assertRefused(2, "newer format version 2");
  }

  @Test
  void opensTheReportOfPiecesAndTheStudentsOfRelease030() {
    assertThat(Cli.run("show", "src/test/reports/0.3.0-pieces").assertStatus(1).out())
        .contains("23 of the 200 boards tried failed.", "the blank in cell 1", "  x 2 3\n");
    assertThat(Cli.run("show", "src/test/reports/0.3.0-students").assertStatus(1).out())
        .contains(
            "Of 3 students, 1 passed, 1 failed and 1 could not be graded.", "only 'notes.docx'");
  }

  @Test
  void opensAReportOfAPuzzleClassOfRelease050WithItsLabelsAndItsHash() throws Exception {
    String stored = "src/test/reports/0.5.0-class";
    assertThat(Cli.run("show", stored).assertStatus(1).out())
        .contains(
            "9 of 81 boards failed.",
            "cases/28.in",
            "is 8 moves away.\n  1 1\n  1 0\n",
            "commit=1a2b3c");
    // So the numbers of the states and the hash of the tables are still the released ones.
    Puzzle today = UserPuzzle.explore("Hanoi", () -> new example.Hanoi(4), () -> {});
    assertThat(Recheck.of(HadoopFolder.named(stored, new Configuration()), Problem.of(today)))
        .isNotNull();
    assertThat(today.steps(28)).containsExactly(1, 1, 1, 0);
  }

  @Test
  void opensAClassThatRelease040GradedWithAHarness() throws IOException {
    String stored = "src/test/reports/0.4.0-harness";
    assertThat(Cli.run("show", stored).assertStatus(1).out())
        .contains(
            "Of 2 students, 1 passed (only on a sample) and 1 failed.",
            "44.2%",
            "Layout         plain",
            "tests/01.in catches 1 solver");
    Report wrong =
        Grades.read(HadoopFolder.named(stored, new Configuration()))
            .reports()
            .get("students/wrong.py");
    assertThat(wrong.summary().setup().options()).contains("--harness kit");
    assertThat(wrong.cases().get(0).wrongMove().sentence()).contains("does not lead closer");
  }
}
