package clocksaudit.problem.format;

import static clocksaudit.Fixtures.CLOCKS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.ProblemFileTest;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.referee.Numbering;
import clocksaudit.referee.Referee;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeFormatTest {
  private static <T> T any(SplittableRandom random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Problem randomProblem(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    DialPuzzle puzzle = Fixtures.randomPuzzle(seed, 300, 1000);
    List<String> cases =
        new ArrayList<>(
            List.of(
                "{count}",
                "{moves}",
                "Case #{number}: {count}.",
                "{count}\\n{moves}",
                "#{number} {moves}",
                "Case {number}:\\n{moves}\\nend",
                "{moves}\\n\\n"));
    if (puzzle.moveCount() == puzzle.cells()) {
      cases =
          List.of(
              "{grid}", "Board {number}\\n{grid}\\n\\n", "{count}\\n{cells}", "{grid}\\n= {count}");
    }
    boolean digits = puzzle.moveCount() <= 9 && puzzle.faceCount() <= 10;
    String text =
        """
        name = "p"
        symbols = %s
        goal = "%s"
        [puzzle]
        %s
        [input]
        cases = %s
        start = "%s"
        case = "%s"
        between = "%s"
        end = "%s"
        separator = "%s"
        [output]
        case = "%s"
        impossible = "%s"
        separator = "%s"
        ties = "%s"
        longest = %s
        """
            .formatted(
                IntStream.range(0, puzzle.faceCount())
                    .mapToObj(face -> "'" + (char) ('a' + face) + "'")
                    .toList(),
                any(random, List.of("first-face", "any-face")),
                puzzle.text(),
                any(random, List.of(1, 5, 5)),
                any(random, List.of("", "{cases}\\n", "T = {cases}\\n\\n")),
                any(random, List.of("{board}", "{line}", "Test {number}:\\n{board}")),
                any(random, List.of("", "\\n", "--\\n")),
                any(random, List.of("", "0\\n")),
                any(random, List.of("", " ", ", ")),
                any(random, cases),
                any(random, List.of("-1", "NO WAY", "None for {number}")),
                any(random, digits ? List.of("", " ", ", ") : List.of(" ", "-")),
                any(random, List.of("lowest", "any", "lowest-grid")),
                any(random, List.of(3, 99)));
    return ProblemFile.parse("seed " + seed, text);
  }

  /** Each answer's text, or null if any is wrong or the output cannot be read. */
  private static List<Answer> judged(Referee referee, long[] states, String output) {
    List<Answer> answers = new ArrayList<>();
    int at = 0;
    for (int i = 0; i < states.length; i++) {
      Answer answer = new Answer();
      at = referee.problem().format().read(output, at, i + 1, states.length, answer);
      if (at == Format.UNREADABLE || Fixtures.judge(referee, states[i], answer) != null) {
        return null;
      }
      answers.add(answer);
    }
    return output.substring(at).isBlank() ? answers : null;
  }

  private static List<String> tokens(String text) {
    return Pattern.compile("\\S+").matcher(text).results().map(MatchResult::group).toList();
  }

  @Test
  void theModelSolutionIsRightAndAnyChangedTokenIsWrongUnlessItIsAnotherAllowedAnswer()
      throws IOException {
    int changes = 0;
    for (int seed = 0; seed < 600; seed++) {
      Problem problem = randomProblem(seed);
      Referee referee = Fixtures.referee(problem);
      Format format = problem.format();
      SplittableRandom random = new SplittableRandom(seed);
      Numbering numbering = new StateSpace(problem).numbering();
      for (int run = 0; run < 5; run++) {
        long[] states =
            random
                .longs(
                    random.nextInt(format.cases()) + 1,
                    0,
                    Math.min(problem.puzzle().states(), 2 * numbering.solvable()))
                .map(numbering::state)
                .toArray();
        String output = ProblemFileTest.solve(problem, format.input(states));
        assertThat(output).as("seed %s", seed).isEqualTo(referee.rightOutput(states));
        for (String same :
            List.of(
                output,
                output.replace(" ", " \t").replace("\n", " \r\n"),
                output + "\n\n",
                output.substring(0, output.length() - 1))) {
          assertThat(judged(referee, states, same)).as("seed %s: %s", seed, same).isNotNull();
        }
        for (MatchResult token : Pattern.compile("\\S+").matcher(output).results().toList()) {
          String old = token.group();
          for (String other :
              List.of(
                  "",
                  "0",
                  "1",
                  "2",
                  "-1",
                  "0" + old,
                  old + "1",
                  old + " 1",
                  old.toLowerCase(Locale.ROOT),
                  old.replace('1', '2'))) {
            String changed =
                output.substring(0, token.start()) + other + output.substring(token.end());
            List<Answer> answers = other.equals(old) ? null : judged(referee, states, changed);
            changes++;
            if (answers != null) {
              assertThat(problem.rules().ties())
                  .as("seed %s: %s", seed, changed)
                  .isEqualTo(Rules.Ties.ANY);
              assertThat(
                      tokens(
                          IntStream.range(0, states.length)
                              .mapToObj(i -> format.output(i + 1, answers.get(i)))
                              .collect(joining())))
                  .isEqualTo(tokens(changed));
            }
          }
        }
      }
    }
    assertThat(changes).isGreaterThan(100_000);
  }

  @ParameterizedTest
  @CsvSource({
    "4 5 8 9, true",
    "/4/5 8/9/, true",
    "4589, false",
    "4 5 8 09, false",
    "\uFEFF4 5 8 9, false"
  })
  void outputIsComparedAsAJudgeDoes(String output, boolean right) {
    long[] sample = {Fixtures.state(CLOCKS, "9 9 12 6 6 6 6 3 6")};
    assertThat(
            judged(
                    Fixtures.referee(ProblemFile.load("poj-1166")),
                    sample,
                    output.replace('/', '\n'))
                != null)
        .isEqualTo(right);
  }

  @ParameterizedTest
  @CsvSource({
    "'4 5 8 9/',",
    "'/',",
    "'',",
    "'4 5 8 9 /', line 1 ends in a space",
    "'4 5 8 9 ', line 1 ends in a space and has no line end",
    "'4 5 8 9', line 1 has no line end",
    "'4 5 8 9~/', line 1 ends in a carriage return",
    "'4  5 8 9/', line 1 has a space that does not belong there",
    "' 4 5 8 9/', line 1 has a space that does not belong there",
    "'4\t5 8 9/', line 1 has a tab that does not belong there",
    "'4/5/8/9/', line 1 ends too early",
    "'4 5 8 9//', line 2 is an extra empty line",
    "'//', line 2 is an extra empty line",
    "' /', line 1 ends in a space"
  })
  void anExactFormatNamesStrayWhiteSpace(String written, String fault) {
    String output = written.replace('/', '\n').replace('~', '\r');
    Format exact = ProblemFile.load("usaco-clocks").format();
    Answer answer = new Answer();
    assertThat(exact.read(output, 0, 1, 1, answer)).isEqualTo(output.length());
    assertThat(exact.whiteSpaceFault(output, List.of(answer)))
        .isEqualTo(Optional.ofNullable(fault));
    assertThat(ProblemFile.load("poj-1166").format().whiteSpaceFault(output, List.of(answer)))
        .isEmpty();
  }

  @Test
  void aProblemThatHasBecomeExactIsStillThatOfItsEarlierReports() {
    Problem problem = ProblemFile.load("usaco-clocks");
    assertThat(ProblemFile.poses(problem.definition().text().replace("exact = true", ""), problem))
        .isTrue();
  }
}
