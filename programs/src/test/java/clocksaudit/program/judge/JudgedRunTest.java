package clocksaudit.program.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.format.Format;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.program.launch.Timing;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is made of the output and the ending of a run. */
class JudgedRunTest {
  private static final Referee REFEREE =
      Fixtures.referee(
          ProblemFile.parse(
              "f",
              """
      name = "counts"
      puzzle = "clocks"
      [input]
      cases = 9
      [output]
      case = "{count}"
      exact = true
      """));

  /** The run has shown this many of its answers in time. */
  private static JudgedRun run(RunResult.Ending ending, String output, int inTime, long... states)
      throws Exception {
    Runner runner =
        (request, counter, stop) ->
            new RunResult(
                ending,
                7,
                "how it ended",
                output,
                "a note",
                "",
                Timing.START.at(2_000_000, inTime),
                0);
    return JudgedRun.run(
        runner, REFEREE, states, TimeLimit.of(Duration.ofMillis(1500)), Runner.StopRule.NEVER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      WELL               | ''      | 0 | malformed       | it gave 0 answers for 2 states         | its output is empty
      WELL               | 0/      | 1 | malformed       | it gave 1 answer for 2 states          |
      WELL               | 0/x/    | 1 | malformed       | its answer is not in the               |
      WELL               | 0/0/x/  | 2 | malformed       | it wrote 'x' after its last answer     |
      NO_ANSWER_FILE     | ''      | 0 | malformed       | how it ended                           | it does not write
      CRASHED            | 0/0/    | 1 | crashed         | how it ended; stderr: a note           | exit status 7
      CRASHED            | 0       | 0 | crashed         | how it ended                           | exit status 7
      TOO_MANY_PROCESSES | 0/      | 1 | crashed         | how it ended                           | too many processes
      OUT_OF_MEMORY      | 0/      | 1 | out_of_memory   | how it ended                           |
      TIMED_OUT          | 0/0/    | 0 | timed_out       | no answer in 1.5 s                     |
      TOO_MUCH_OUTPUT    | x       | 0 | too_much_output | an answer of more than 1 MiB           |
      """)
  void namesTheFaultAndKeepsTheWholeAnswersBeforeIt(
      RunResult.Ending ending, String lines, int answers, String kind, String detail, String cause)
      throws Exception {
    JudgedRun run = run(ending, lines.replace('/', '\n'), 0, 0, 0);
    assertThat(run.answers()).hasSize(answers).noneMatch(JudgedAnswer::isWrong);
    assertThat(run.fault().kind()).hasToString(kind);
    assertThat(run.fault().answer().detail()).startsWith(detail);
    assertThat(String.valueOf(run.fault().answer().cause())).startsWith(String.valueOf(cause));
    assertThat(run.fault().answer().printed())
        .isEqualTo(lines.isEmpty() ? null : lines.replace('/', '\n').strip());
    assertThat(run.fault().withoutOutput().answer().cause())
        .isEqualTo(run.fault().answer().cause());
    assertThat(run.isComplete()).isFalse();
  }

  @Test
  void eachCaseIsReadUnderItsOwnNumber() {
    Format numbered = ProblemFile.load("poj-1222").format();
    Answer none = new Answer();
    String output = numbered.output(1, none) + numbered.output(2, none);
    assertThat(new AnswerReader(numbered, 2).finish(output, true)).hasSize(2);
  }

  @Test
  void wrongWhiteSpaceIsTheCauseWhereTheProblemIsExact() throws Exception {
    Answer fault = run(RunResult.Ending.WELL, "0 0\n", 0, 0, 0).fault().answer();
    assertThat(fault.cause()).isNotEmpty();
    assertThat(fault.detail()).startsWith(fault.cause());
  }

  @ParameterizedTest
  @CsvSource({"0, false", "1, true"})
  void anAnswerMayHaveOneMebibyteWhetherItCanBeReadOrNot(int extra, boolean notOpenedMessage)
      throws Exception {
    String readable = " ".repeat((1 << 20) - 2 + extra) + "0\n";
    for (String output : List.of(readable, "x".repeat((1 << 20) + extra))) {
      assertThat(run(RunResult.Ending.CRASHED, output, 0, 0, 0).fault().kind())
          .isEqualTo(notOpenedMessage ? MismatchKind.TOO_MUCH_OUTPUT : MismatchKind.CRASHED);
      assertThat(run(RunResult.Ending.OUT_OF_MEMORY, output, 0, 0, 0).fault().kind())
          .isEqualTo(MismatchKind.OUT_OF_MEMORY);
    }
  }

  @Test
  void stderrGoesWithAnAnswerOnlyIfItsStateHadTheRunToItself() throws Exception {
    assertThat(run(RunResult.Ending.WELL, "5\n", 0, 0).answers().get(0).answer().detail())
        .isEqualTo("how it ended; stderr: a note");
    assertThat(run(RunResult.Ending.WELL, "5\n5\n", 0, 0, 0).answers().get(0).answer().detail())
        .isEmpty();
  }
}
