package clocksaudit.program.trial;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.Shell;
import clocksaudit.analysis.TestCase;
import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ShortestInputTest {
  @TempDir Path folder;

  /** The test case for the state "1 2" of a stream, which is wrong if this condition holds. */
  private TestCase shortest(String condition) throws Exception {
    String script =
        """
        while read state; do
          if [ "$state" = '1 2' ] && %s; then echo 1; else answer $state; fi
          seen="$seen,$state"
        done
        """
            .formatted(condition);
    Shell.Script program = Shell.program(folder, script, null, null, true, 30);
    Referee referee = Fixtures.referee(program.problem(2));
    Mismatch mismatch = Mismatch.of(referee, 5, MismatchKind.WRONG_ANSWER, Fixtures.answer("1"));
    try (ProcessRunner runner = program.subject().program().newRunner(false)) {
      return new ShortestInput(
              referee,
              StateOrder.of(1, 2, 3, 4, 5, 6),
              new Experiment(runner, () -> false),
              Duration.ofSeconds(30))
          .of(new PlacedMismatch(mismatch, 4, new Range(0, 6), Recurrence.RIGHT_ALONE));
    }
  }

  @Test
  void keepsJustTheEarlierStateThatTheFaultNeeds() throws Exception {
    TestCase test = shortest("echo $seen | grep -q ',0 2'");
    assertThat(test.states()).isEqualTo("2 5");
    assertThat(test.mismatch().detail()).contains("only after 1 other state");
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "[ -n \"$seen\" ] && mkdir once"})
  void aPrefixThatHasPassedIsNotBlamed(String condition) throws Exception {
    TestCase test = shortest(condition);
    assertThat(test.rightAlone()).isFalse();
    assertThat(test.mismatch().detail()).isEqualTo("it did not fail when run again");
  }
}
