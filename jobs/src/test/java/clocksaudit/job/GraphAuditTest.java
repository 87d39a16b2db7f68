package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.RowClass;
import clocksaudit.Tools;
import clocksaudit.api.ClocksAudit;
import clocksaudit.text.Packaged;
import example.Hanoi;
import example.HanoiSolver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Audits of the puzzles that are explored: classes, and files with repeated pieces or turns. */
class GraphAuditTest {
  private static final String HANOI_SOLVER = "new example.HanoiSolver().apply(board)";
  private static final String LOCK =
      "name = 'lock'\nrows = 1\ncolumns = 3\nfaces = [0, 1, 2, 3, 4]\nmoves = ['A', 'B', 'C']\nturns = [1, -1]\n";

  @TempDir Path folder;

  /**
   * Compiles Hanoi with a solver mine.Row that returns this, and a subclass mine.Row$Towers of so
   * many discs.
   */
  private List<String> hanoi(int discs, String answer) throws IOException {
    return hanoi(discs, discs, answer);
  }

  private List<String> hanoi(int discs, int columns, String answer) throws IOException {
    String source =
        """
        package mine;

        public class Row implements java.util.function.Function<int[], int[]> {
          public int[] apply(int[] board) { return %s; }

          public static class Towers implements clocksaudit.api.CustomPuzzle {
            final example.Hanoi hanoi = new example.Hanoi(%s);
            public java.util.List<int[]> starts() { return hanoi.starts(); }
            public int columns() { return %s; }
            public int moveCount() { return 6; }
            public int[] move(int[] board, int move) { return hanoi.move(board, move); }
            public boolean isSolved(int[] board) { return hanoi.isSolved(board); }
          }
        }
        """
            .formatted(answer, discs, columns);
    Path classes = RowClass.compileSource(folder, source);
    FileUtils.copyDirectory(
        Packaged.home(Hanoi.class).resolve("example").toFile(),
        classes.resolve("example").toFile());
    return Cli.words("--puzzle-class", "mine.Row$Towers", "--classpath", classes);
  }

  private Path report() {
    return folder.resolve("report");
  }

  private Cli run(Object... args) {
    return Cli.run("run", "--output", report(), Cli.words(args));
  }

  @Test
  void theJobAndTheApiGiveOneDigestForAPuzzleClass() throws Exception {
    run(hanoi(7, HANOI_SOLVER), "--solver", "mine.Row").assertStatus(0);
    String digest = ClocksAudit.puzzle(new Hanoi(7)).assertMoves(HanoiSolver::solve).digest();
    assertThat(
            query(
                report(), "select states_checked, max_length, any_shortest, digest from {summary}"))
        .containsExactly("2187|127|true|" + digest);
  }

  @Test
  void aPuzzleClassIsKnownByItsTablesAndItsReportNeedsNoClass() throws Exception {
    String faulty =
        "board[0] == 1 && board[3] == 0 && board[1] + board[2] == 0 ? new int[] {4, 5} : "
            + HANOI_SOLVER;
    List<String> solver = List.of("--solver", "mine.Row");
    Cli failed = run(hanoi(4, faulty), solver).assertStatus(1);
    assertThat(failed.unwrapped())
        .contains(
            "1 of 81 boards failed", "  1 0 0 0\n", "--puzzle-class 'mine.Row$Towers' --classpath");
    assertThat(failed.out().split("--classpath", -1)).hasSize(2);
    assertThat(run(hanoi(4, faulty), solver, "--resume").assertStatus(1).err())
        .contains("stored summary");
    run(hanoi(5, faulty), solver, "--resume").assertRefused(2, "the puzzle");
    run(hanoi(4, 2, faulty), solver, "--resume").assertRefused(2, "the width of the board");

    List<String> recheck =
        Cli.words("run", "--output", folder.resolve("again"), "--recheck", report(), solver);
    Cli.run(recheck, hanoi(5, HANOI_SOLVER)).assertRefused(2, "a report of another puzzle");
    Cli.run(recheck, hanoi(4, HANOI_SOLVER)).assertStatus(0);
    FileUtils.deleteDirectory(folder.resolve("classes").toFile());
    assertThat(Cli.run("show", report()).assertStatus(1).out()).isEqualTo(failed.out());
  }

  @Test
  void solveAnswersFromTheRefereeAndDescribeCountsTheDistances() throws Exception {
    List<String> towers = hanoi(2, "null");
    assertThat(Cli.piped("0 0\n2 2\n", "solve", towers).assertStatus(0).out())
        .isEqualTo("1 2 4\n\n");
    assertThat(
            Cli.run("describe", towers, "--distances").assertStatus(0).out().replaceAll(" +", " "))
        .endsWith(
            "Distance States\n 0 1\n 1 2\n 2 2\n 3 4\n\nThe farthest boards:\n 0 0\n 1 1\n 2 0\n 2 1\n");
    assertThat(
            Cli.run("describe", "--puzzle", "lights-out-4x4", "--distances")
                .out()
                .replaceAll(" +", " "))
        .contains(" 7 32\nunsolvable 61,440\n\nThe first ten of the farthest boards:");
    Cli.run("describe", "--puzzle", "lights-out-6x6", "--distances")
        .assertRefused(2, "needs a BFS");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeAnythingIsWritten() throws Exception {
    run("--puzzle", "cube-2x2x2").assertRefused(2, "no built-in solver");
    run("--puzzle-class", "example.HanoiSolver", "--solver", "example.HanoiSolver")
        .assertRefused(2, "does not implement it");
    run("--puzzle-class", "Nowhere").assertRefused(2, "--classpath");
    run(hanoi(8, "null"), "--solver", "mine.Row").assertRefused(2, "more than 253 moves");
    Cli.piped("2 ".repeat(24), "solve", "--puzzle", "pyraminx")
        .assertRefused(2, "not one of the puzzle's states");
    assertThat(report()).doesNotExist();
  }

  @Test
  void programsAreGradedOnALockWhoseDialsTurnBothWays() throws Exception {
    Tools.require("python3");
    Path puzzle = Files.writeString(folder.resolve("lock.toml"), LOCK);
    String solver =
        """
        import sys
        for line in sys.stdin:
            moves = []
            for dial, face in reversed(list(enumerate(map(int, line.split())))):
                moves += [2 * dial + 2] * face if face < %s else [2 * dial + 1] * (5 - face)
            print(*moves, flush=True)
        """;
    Path works = Files.createDirectory(folder.resolve("class"));
    Files.writeString(works.resolve("a.py"), solver.formatted(3));
    Files.writeString(works.resolve("b.py"), solver.formatted(4));
    Cli.run(
            "grade",
            "--puzzle",
            puzzle,
            "--stream",
            "--time-budget",
            "5m",
            "--output",
            report(),
            works)
        .assertStatus(1);
    assertThat(query(report(), "select verdict, mismatches from {grades}"))
        .containsExactly("passed|0", "failed|61");
    assertThat(report().resolve("solvers/02-b-py/report.html"))
        .content()
        .contains("<mark>6</mark>");
  }

  @Test
  void theCubesFaultyExampleFailsOnItsPlantedStatesAndItsPageHasANet() throws Exception {
    Tools.require("c++");
    // Only the slow tests try every state. Otherwise the fault is planted more often.
    boolean isWhole = System.getProperty("slow.tests") != null;
    String source = Files.readString(Path.of("../examples/cube-faulty.cpp"));
    Path file =
        Files.writeString(
            folder.resolve("cube.cpp"),
            isWhole ? source : source.replace("% 500009 == 400000", "% 200 == 7"));
    run(
            "--problem",
            "cube-2x2x2",
            "--time-limit",
            60,
            isWhole ? List.of() : List.of("--sample", 300),
            file)
        .assertStatus(1);
    assertThat(query(report(), "select distinct kind, starts_with(actual, 'R ') from {mismatches}"))
        .containsExactly("wrong_answer|true");
    assertThat(query(report(), "select mismatches from {summary}"))
        .containsExactly(isWhole ? "7" : "1");
    assertThat(report().resolve("report.html"))
        .content()
        .contains("viewBox=\"0 0 352 264\"", "fill: #ffe14d");
  }
}
