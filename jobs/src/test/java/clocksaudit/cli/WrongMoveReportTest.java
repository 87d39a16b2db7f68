package clocksaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Judges;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a student is shown for a wrong answer, and the rules of formats that decide whether it is
 * wrong.
 */
@Timeout(300)
class WrongMoveReportTest {
  @TempDir Path folder;

  private Cli run(String command, Object... args) {
    return Cli.run(
        Cli.words(command, "--output", folder.resolve("report"), "--overwrite", List.of(args)));
  }

  @Test
  void checkGoesOnToASimpleBoardAndShowsTheStoredMoveEverywhere() throws Exception {
    // It adds a move to the left wherever the board needs more than two.
    Path source =
        Judges.writeForPieces(
            folder.resolve("a.c"),
            "P1077",
            "find(packed(board)) && find(packed(board))->depth > 2");
    Cli run = run("check", "--problem", "poj-1077", source).assertStatus(1);
    Path report = folder.resolve("report");
    String sentence =
        "is the first that does not lead closer to the goal. Before it, this board is the goal already. The move takes the blank left.";
    assertThat(
            DuckDb.query(
                report,
                "select bfs_distance, wrong_move_sentence from {simplest} order by 1 limit 1"))
        .containsExactly("3|Move 4 of its answer, 'l', " + sentence);
    assertThat(run.unwrapped()).contains(sentence + "\n  1 2 3\n  4 5 6\n  7 8 x\n");
    assertThat(report.resolve("report.html"))
        .content()
        .contains(sentence, "cell blank", "<mark>l</mark>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      acwing-845 | ACWING | seen->depth : | seen->depth / 2 :                         | claims fewer moves than are possible | actual::int < bfs_distance
      acwing-845 | ACWING | seen->depth : | seen->depth - (seen->depth > 0) :         | count of moves is always 1 too low   | actual::int = bfs_distance - 1
      acwing-845 | ACWING | printf(       | if (!seen) return; printf(                | Gives no answer on every unsolvable  | actual is null and bfs_distance is null
      poj-1077   | P1077  | urld          | URLD                                      | only the letter case differs         | actual = upper(actual) and len(actual) = bfs_distance
      """)
  void aSentenceOfTheDiagnosisHoldsForEveryStoredRow(
      String problem, String macro, String right, String wrong, String sentence, String condition)
      throws Exception {
    Path source = Judges.writeForPieces(folder.resolve("a.c"), macro, "0");
    Files.writeString(source, Files.readString(source).replace(right, wrong));
    assertThat(
            run("run", "--problem", problem, "--sample", 30, "--keep-going", source)
                .assertStatus(1)
                .unwrapped())
        .contains(sentence);
    assertThat(
            DuckDb.query(
                folder.resolve("report"), "select distinct " + condition + " from {mismatches}"))
        .containsExactly("true");
  }

  @Test
  void aSolvedBoardNeedsItsEmptyLineWhereOtherLinesComeFirst() throws Exception {
    Path source = Judges.writeForPieces(folder.resolve("a.c"), "MSQUARE", "0");
    Files.writeString(
        source, Files.readString(source).replace("puts(\"\");", "if (seen->depth) puts(\"\");"));
    assertThat(
            run("run", "--problem", "usaco-msquare", "--sample", 20, source)
                .assertStatus(1)
                .unwrapped())
        .contains("on the already solved board");
  }

  @Test
  void aMissingLineIsBlamedOnItsOwnBoardAndNoOtherFails() throws Exception {
    Path source = Judges.writeForPieces(folder.resolve("a.c"), "HDU", "0");
    Files.writeString(
        source,
        Files.readString(source)
            .replace(
                "    answer(board);",
                "if (find(packed(board)) && find(packed(board))->depth) answer(board);"));
    Cli run = run("run", "--problem", "hdu-1043", "--sample", 60, "--keep-going", source);
    assertThat(run.assertStatus(1).unwrapped())
        .contains("it prints no line for this board", "Another failing board")
        .doesNotContain("come after others");
    assertThat(
            DuckDb.query(
                folder.resolve("report"),
                "select distinct bfs_distance from {mismatches} order by 1"))
        .containsExactly("0", "null");
  }

  @Test
  void aBlankLineBetweenCasesIsNoAnswer() throws Exception {
    Path problem =
        Files.writeString(
            folder.resolve("spaced.toml"),
            Files.readString(Path.of("../conf/problems/hdu-1043.toml"))
                .replace("[output]", "[output]\nbetween = \"\\n\""));
    Path source = Judges.writeForPieces(folder.resolve("a.c"), "HDU", "0");
    Files.writeString(
        source,
        Files.readString(source)
            .replace(
                "    answer(board);", "static int cases; if (cases++) puts(\"\"); answer(board);"));
    run("run", "--problem", problem, "--sample", 60, source).assertStatus(0);
    run("run", "--problem", "hdu-1043", "--sample", 60, source).assertStatus(1);
  }
}
