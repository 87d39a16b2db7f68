package clocksaudit.problem;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.problem.format.StateReader;
import clocksaudit.puzzle.Answer;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Tally;
import clocksaudit.text.BadInputException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class ProblemFileTest {
  private static final String LIGHTS = "name = 'p'\npuzzle = 'lights-out-4x4'\n";

  @TempDir Path folder;

  public static String solve(Problem problem, String input) throws IOException {
    StateReader reader =
        new StateReader(
            problem.puzzle(), problem.format(), "in", new StringReader(input), value -> "");
    Solver solver = BuiltIn.ENUMERATION.solver(problem);
    StringBuilder output = new StringBuilder();
    for (OptionalLong state = reader.next(); state.isPresent(); state = reader.next()) {
      Answer answer = new Answer();
      solver.solve(state.getAsLong(), answer);
      output.append(problem.format().output(reader.count(), answer));
    }
    return output.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      usaco-clocks       | 9 9 12/6 6 6/6 3 6                    | 4 5 8 9
      poj-1166           | 3 3 0/2 2 2/2 1 2                     | 4 5 8 9
      poj-1753           | bwwb/bbwb/bwwb/bwww                   | 4
      poj-1753           | bwbw/wwww/bbwb/bwwb                   | Impossible
      poj-2965           | -+--/----/----/-+--                   | 6/1 1/1 3/1 4/4 1/4 3/4 4
      poj-3185           | 0 0 1 1 1 0 0 1 1 0 1 1 0 0 0 0 0 0 0 0 | 3
      poj-1222           | 1/0 1 1 0 1 0/1 0 0 1 1 1/0 0 1 0 0 1/1 0 0 1 0 1/0 1 1 1 0 0 | PUZZLE #1/1 0 1 0 0 1/1 1 0 1 0 1/0 0 1 0 1 1/1 0 0 1 0 0/0 1 0 0 0 0
      acwing-95          | 2/00111/01011/10001/11010/11100//01111/11111/11111/11111/11111 | 3/-1
      kattis-flipfive    | 2/*../**./*../***/*../..*             | 1/3
      luogu-p2040        | 0 1 1/1 0 0/1 0 1                     | 2
      kattis-safe        | 3 1 2/0 1 1/3 2 3                     | 4
      kattis-safe        | 0 0 3/2 2 3/2 2 1                     | -1
      algospot-clocksync | 1/12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6 | 9
      """)
  void theJudgesSamplesAreSolvedAndWrittenExactly(String name, String input, String output)
      throws IOException {
    Problem problem = ProblemFile.load(name);
    String text = input.replace('/', '\n') + "\n";
    assertThat(solve(problem, text)).isEqualTo(output.replace('/', '\n') + "\n");
    assertThat(
            solve(
                problem,
                "\uFEFF\r\n"
                    + text.toUpperCase(Locale.ROOT).replace("\n", " \r\n\r\n").replace(" ", ",\t")))
        .isEqualTo(solve(problem, text));
    StateReader reader =
        new StateReader(
            problem.puzzle(), problem.format(), "in", new StringReader(text), value -> "");
    LongStream.Builder states = LongStream.builder();
    for (OptionalLong state = reader.next(); state.isPresent(); state = reader.next()) {
      states.add(state.getAsLong());
    }
    assertThat(problem.format().input(states.build().toArray())).isEqualTo(text);
  }

  @ParameterizedTest
  @Tag("large")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      poj-1753           | 65536    | 2 32 228 880 1562 1136 256
      poj-2965           | 65535    | 16 120 560 1820 4368 8008 11440 12870 11440 8008 4368 1820 560 120 16 1
      poj-3185           | 524288   | 1 20 190 1140 4845 15504 38760 75804 112671 122200 92378 45760 13299 1716
      acwing-95          | 33554432 | 1 25 300 2300 12650 53130 176176
      kattis-flipfive    | 512      | 1 9 36 84 126 126 84 36 9 1
      luogu-p2040        | 512      | 1 9 36 84 126 126 84 36 9 1
      kattis-safe        | 262144   | 1 9 45 165 465 1017 1765 2493 2907 2803 2223 1431 723 267 63 7
      """)
  void theBundledProblemsHaveThePublishedTables(String name, long states, String table)
      throws Exception {
    Problem problem = ProblemFile.load(name);
    Distances distances = Algebra.of(problem);
    Tally tally = Fixtures.auditAll(problem, distances, BuiltIn.ENUMERATION.solver(problem));
    assertThat(List.of(tally.states(), tally.mismatches())).containsExactly(states, 0L);
    assertThat(tally.lengths().stream().map(row -> "" + row.solverStates()).collect(joining(" ")))
        .isEqualTo(table);
  }

  @Test
  void theSecondGoalAndTheTieRuleMatterOnAsManyStatesAsIsKnown() {
    Problem plain = Problem.of(Fixtures.LIGHTS);
    Referee lowest = Fixtures.referee(plain);
    Referee grid = Fixtures.referee(plain.with(plain.rules().with(Rules.Ties.LOWEST_GRID)));
    Referee flip = Fixtures.referee(ProblemFile.load("poj-1753"));
    assertThat(
            LongStream.range(0, 65_536)
                .filter(state -> flip.distance(state) != lowest.distance(state))
                .count())
        .isEqualTo(761);
    assertThat(
            LongStream.range(0, 65_536)
                .filter(
                    state ->
                        !grid.rightAnswer(state).text().equals(lowest.rightAnswer(state).text()))
                .count())
        .isEqualTo(2263);
  }

  @Test
  void everyBundledFileHasItsOwnName() {
    assertThat(ProblemFile.BUNDLED.names())
        .hasSize(21)
        .allMatch(name -> ProblemFile.load(name).name().equals(name));
  }

  @Test
  void findsAPuzzleFileBesideItAndReadsAFileSavedOnWindows() throws IOException {
    Files.writeString(folder.resolve("board.toml"), Fixtures.LIGHTS.text());
    String text =
        "name = 'p'\npuzzle = 'board.toml'\ngoal = 'Any-Face'\n[output]\ncase = \"\"\"\n{COUNT}\n{cells}\"\"\"\n";
    Problem problem =
        ProblemFile.load(
            Files.writeString(folder.resolve("p.toml"), "\uFEFF" + text.replace("\n", "\r\n"))
                .toString());
    assertThat(ProblemFile.poses(text, problem)).isTrue();
    assertThat(ProblemFile.poses(text.replace("Any", "first"), problem)).isFalse();
    assertThat(solve(problem, "0011 0111 1111 1111")).isEqualTo("1\n1 1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      symbol = 1                              | line 3: unknown key 'symbol'
      symbols = ['a']                         | one for each of the 2 faces
      symbols = ['a', 'a']                    | repeats 'a'
      symbols = ['a', 'b c']                  | no white space
      symbols = ['a', 'ab']/[input]/separator = '' | no symbol may be the start of another
      symbols = ['a', ',']/[input]/separator = ',' | shares a character
      goal = 'all'                            | "first-face", "any-face" or "input"
      skip = ['hard']                         | "unsolvable" or "solved"
      skip = 'solved'                         | must be a list
      input = 3                               | must be a table
      [input]/cases = 0                       | line 4: 'cases' must be a whole number from 1
      [input]/case = '{bord}'                 | {board}, {line} or {number} is allowed
      [input]/case = '{board}{line}'          | once
      [input]/start = '{cases}'               | runs into what is beside it
      [input]/end = '{cases}'                 | no placeholder
      [input]/file = '..'                     | bare file name
      [input]/file = 'a'/[output]/file = 'A'  | different files
      [output]/case = 'done'                  | must have {count}
      [output]/case = '{grid} {moves}'        | must have {count}
      [output]/case = '{cells}'               | must follow a {count}
      [output]/case = '{count}{moves}'        | runs into what is beside it
      [output]/case = '1{count}'              | runs into what is beside it
      [output]/case = '{moves} end'           | end of their line
      [output]/separator = ''                 | up to 9 moves
      [output]/separator = '0'                | neither digits
      [output]/impossible = ' '               | must be some text
      [output]/impossible = '1'               | could be read as an answer
      [output]/case = '{count}'/impossible = '0' | could be read as an answer
      [output]/case = 'No {count}'/impossible = 'No' | as the start of one
      [output]/ties = 'first'                 | "lowest", "any" or "lowest-grid"
      [output]/longest = -1                   | 'longest' must be a whole number
      """)
  void aBadFileIsRefusedWithItsPlaceAndWhatIsAllowed(String lines, String message) {
    assertThatThrownBy(() -> ProblemFile.parse("my.toml", LIGHTS + lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("my.toml, line ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2/.../.../...      | line 4: the input says that it has 2 cases, but ends after 1
      1/.../.../.../*    | line 5: the input says that it has 1 case, but goes on
      .../.../...        | line 1: found '...', expected the number of cases
      1/.../.x./...      | line 3: found 'x.', expected . or *
      """)
  void aBadInputIsRefusedWithItsLine(String input, String message) {
    assertThatThrownBy(() -> solve(ProblemFile.load("kattis-flipfive"), input.replace('/', '\n')))
        .hasMessageContaining(message);
  }

  @Test
  void aMissingKeyNamesItsTable() {
    assertThatThrownBy(() -> ProblemFile.parse("p.toml", "name = 'p'\n[puzzle]\nrows = 1"))
        .hasMessageContaining("'name' is missing under [puzzle]");
  }
}
