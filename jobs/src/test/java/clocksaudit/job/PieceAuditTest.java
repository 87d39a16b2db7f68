package clocksaudit.job;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Chromium;
import clocksaudit.Cli;
import clocksaudit.Drafts;
import clocksaudit.DuckDb;
import clocksaudit.Gate;
import clocksaudit.Judges;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(600)
class PieceAuditTest {
  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private Cli audit(String command, Object... args) {
    return Cli.run(Cli.words(command, "--output", report(), "--overwrite", List.of(args)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"eight", "sliding-2x3", "magic-squares"})
  void deepeningIsTheDefaultAndPassesOnEveryState(String puzzle) {
    assertThat(audit("run", "--puzzle", puzzle).assertStatus(0).out())
        .startsWith("PASSED  All")
        .contains("deepening");
  }

  @Test
  void thePageDrawsTilesAndAClassGetsItsTests() throws Exception {
    Judges.writeForPieces(folder.resolve("class/a.c"), "P1077", "*board == 'x'");
    audit("grade", "--problem", "poj-1077", "--sample", 200, folder.resolve("class"))
        .assertStatus(1);
    assertThat(report().resolve("tests/01.in")).content().startsWith("x ");
    Path own = report().resolve("solvers/01-a-c");
    assertThat(
            DuckDb.query(
                own,
                "select count(*), sum(mismatches) filter (dial = '1' and face <> 'x') from {dials}"))
        .containsExactly("81|0");
    try (Chromium browser = new Chromium()) {
      assertThat(browser.open(own))
          .contains("the blank in cell 1", "is the first that does not lead closer");
      assertThat(browser.tab.locator(".replay .blank").count())
          .isPositive()
          .isEqualTo(browser.tab.locator("mark").count());
      assertThat(
              browser
                  .tab
                  .locator("article")
                  .first()
                  .locator("svg")
                  .first()
                  .locator(".cell rect")
                  .count())
          .isEqualTo(9);
    }
  }

  @Test
  void solveAndDescribeSpeakOfPieces() {
    assertThat(
            Cli.piped("2 6 8 4 5 7 3 1", "solve", "--problem", "usaco-msquare")
                .assertStatus(0)
                .out())
        .isEqualTo("7\nBCABCCB\n");
    assertThat(
            Cli.piped("1 2 3 4 5 6 7 X 8\r\n21345678x", "solve", "--problem", "hdu-1043")
                .assertStatus(0)
                .out())
        .isEqualTo("r\nunsolvable\n");
    Cli.piped("1 1 3 4 5 6 7 8 0", "solve", "--puzzle", "eight")
        .assertRefused(2, "same piece twice");
    assertThat(Cli.run("describe", "--problem", "poj-1077").assertStatus(0).out())
        .contains("181,440 are solvable", "   1  down", "unsolvable");
  }

  @Test
  void whatIsOnlyForDialsIsRefusedByName() {
    audit("run", "--puzzle", "eight", "--referee", "algebra")
        .assertRefused(2, "--referee algebra is for puzzles of dials");
    audit("run", "--puzzle", "eight", "--solver", "enumeration")
        .assertRefused(2, "enumeration is for puzzles of dials");
    audit("run", "--puzzle", "eight", "--solver", "brute-force")
        .assertRefused(2, "brute-force is for puzzles of dials");
  }

  @Test
  void aResumedAuditHasTheFindingsOfAnUnbrokenOne() throws Exception {
    Gate gate = new Gate(folder);
    // No edge state starts with piece 3.
    Path source =
        Judges.writeForPieces(
            folder.resolve("a.c"), "MSQUARE", "*board == '3' ? " + gate.c() + " : *board == '2'");
    List<String> args =
        Cli.words(
            "--problem",
            "usaco-msquare",
            "--no-sandbox",
            "--time-limit",
            600,
            "--sample",
            300,
            "--slices",
            30,
            source);
    Cli.interrupted(
            () -> gate.isReached() && !Drafts.entries(report()).isEmpty(),
            "run",
            "--output",
            report(),
            args)
        .assertRefused(130, "stopped");
    gate.open();
    Cli.run("run", "--output", report(), args).assertRefused(2, "unfinished audit");
    assertThat(Cli.run("run", "--resume", "--output", report(), args).assertStatus(1).unwrapped())
        .contains("piece 2 in cell 1");
    Cli.run("run", "--output", folder.resolve("unbroken"), args).assertStatus(1);
    assertThat(DuckDb.findings(report())).isEqualTo(DuckDb.findings(folder.resolve("unbroken")));
  }
}
