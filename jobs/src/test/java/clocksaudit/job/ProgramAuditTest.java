package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class ProgramAuditTest {
  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private Cli run(Object... args) {
    return Cli.run("run", "--output", report(), "--overwrite", Cli.words(args));
  }

  @Test
  void aProgramGetsTheSameFindingsAsABuiltInSolverEitherWay() throws Exception {
    run("--puzzle", Cli.ROW).assertStatus(0);
    List<String> builtIn = DuckDb.findings(report());
    run(Cli.row("")).assertStatus(0);
    assertThat(DuckDb.findings(report())).isEqualTo(builtIn);
    run("--stream", Cli.row("")).assertStatus(0);
    assertThat(DuckDb.findings(report())).isEqualTo(builtIn);
  }

  @Test
  void theExampleInCPasses() throws Exception {
    Tools.require("cc");
    assertThat(run("--stream", "../examples/clocks.c").assertStatus(0).out())
        .contains("384fef53eb14612e");
    assertThat(run("--sample", 500, "../examples/clocks.c").assertStatus(0).out())
        .contains("All 500 boards tried were answered correctly. The problem has 262,144.");
  }

  @Test
  void theExampleInPythonPasses() {
    Tools.require("python3");
    assertThat(run("--sample", 500, "../examples/clocks.py").assertStatus(0).out())
        .contains("All 500 boards tried were answered correctly. The problem has 262,144.");
  }

  @Test
  void theHastyExampleIsCaughtAndExplained() throws Exception {
    Cli run = run("--stream", "../examples/Hasty.java").assertStatus(1);
    assertThat(run.unwrapped())
        .contains(
            "Every failing board has dial A at 12, dial B at 12 and dial C at 12.",
            "Of the 4,096 such boards that were tried, 4,095 fail");
    assertThat(run.err().lines().filter(line -> line.startsWith("Mismatch")))
        .hasSize(3)
        .allMatch(
            line ->
                line.matches(
                    "Mismatch at state \\d+ \\(12 12 12 .*\\): wrong_answer; expected \\d.*; actual \\(an empty line.*"));
    assertThat(
            query(report(), "select count(*) from {mismatches} where dials = '9 9 12 6 6 6 6 3 6'"))
        .containsExactly("0");
    assertThat(report().resolve("cases").toFile().list()).hasSize(40);
    assertThat(report().resolve("cases/63.in")).hasContent("12 12 12 12 12 12 9 9 9\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      echo 1 1 1 1 1; exit | It gave the same answer every time: '1 1 1 1 1'
      exit 1               | Crashes on every board tried (exit status 1).
      exit 0               | Fails on every board tried that needs at least one move.
      """)
  void failingEveryOneMoveStateStopsTheAuditWithAdvice(String code, String advice)
      throws Exception {
    assertThat(run(Cli.row(code)).assertStatus(1).out()).contains("stopped early", advice);
    assertThat(
            query(
                report(),
                "select complete, states_checked, (select sum(states) from {slices}) from {summary}"))
        .containsExactly("false|8|8");
  }

  @Test
  void stopAfterEndsTheRunSoonWithEveryRowStored() throws Exception {
    // 81 states fail. After four of them, nine slices can be handed out, and each may find five.
    String code = "case $state in *'1 1') exit 1 ;; esac";
    run("--stop-after", 5, "--master", "local[1]", "--solutions", Cli.row(code)).assertStatus(1);
    assertThat(
            query(
                report(),
                "select complete, mismatches between 5 and 49, states_checked < 729, mismatches = (select count(*) from {mismatches}), states_checked = (select count(*) from {solutions}) from {summary}"))
        .containsExactly("false|true|true|true|true");
    assertThat(folder.toFile().list()).containsExactly("report");
  }

  @Test
  void shippedFilesAreFoundInLocalModeToo() {
    assertThat(
            run(
                    "--conf",
                    "spark.files=" + Cli.ROW_SOLVER,
                    "--sample",
                    20,
                    "--puzzle",
                    Cli.ROW,
                    "--",
                    "sh",
                    "row.sh")
                .assertStatus(0)
                .out())
        .contains("PASSED");
  }

  @Test
  void aFailureWhileTheProgramWasChangedDoesNotCountWhenTheAuditIsResumed() throws Exception {
    Path copy = Files.copy(Path.of(Cli.ROW_SOLVER), folder.resolve("solver"));
    assertThat(copy.toFile().setExecutable(true)).isTrue();
    // It renames a copy over itself, since Linux refuses a write while another task starts it.
    String changesOnce =
        """
        [ "$state" = '0 0 0 1 1 1' ] && mkdir '%s' 2>/dev/null &&
          cp $0 $0.new && echo >> $0.new && mv $0.new $0 && exit 1
        """
            .formatted(folder.resolve("changed"));
    List<Object> args = List.of("--resume", "--puzzle", Cli.ROW, "--", copy, changesOnce);
    run(args).assertRefused(3, "changed in mid-run");
    Files.write(copy, Files.readAllBytes(Path.of(Cli.ROW_SOLVER)));
    run(args).assertStatus(0);
  }

  @Test
  void aProgramThatVanishesInMidRunIsNotBlamed() throws Exception {
    Path copy = Files.copy(Path.of(Cli.ROW_SOLVER), folder.resolve("solver"));
    assertThat(copy.toFile().setExecutable(true)).isTrue();
    run("--puzzle", Cli.ROW, "--", copy, "[ \"$state\" = '0 0 0 1 1 1' ] && rm $0")
        .assertRefused(3, "changed in mid-run");
    assertThat(report()).doesNotExist();
  }
}
