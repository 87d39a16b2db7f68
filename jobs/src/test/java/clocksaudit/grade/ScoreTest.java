package clocksaudit.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.SolverJudge;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Hash;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scores on the 8-puzzle, for solvers whose share of wrong boards is known. */
class ScoreTest {
  private static final Problem EIGHT = ProblemFile.load("acwing-845");
  private static final Distances DISTANCES = DistanceMethod.Standard.quickly(EIGHT);
  private static final Referee REFEREE = new Referee(EIGHT, DISTANCES);
  private static final StateSpace SPACE = new StateSpace(EIGHT);
  private static final int SEEDS = 20;

  private static StateOrder order(long sample, long seed) {
    return StateOrder.sampleOrder(SPACE, DISTANCES, sample, false, seed);
  }

  private static Score score(StateOrder order, LongPredicate fails) throws Exception {
    Solver solver =
        (state, answer) -> {
          int distance = REFEREE.distance(state);
          if (distance == Distances.UNSOLVABLE) {
            answer.setImpossible();
          } else {
            answer.setCountOnly(distance + (fails.test(state) ? 2 : 0));
          }
        };
    Slice all = new Slice(0, 0, order.size());
    Scorekeeper score =
        new Scorekeeper(REFEREE, order, StopLimits.NONE, AttemptOutput.NONE, () -> 0);
    new SolverJudge(score, solver).judge(all);
    Tally tally = score.tally();
    Ledger ledger = new Ledger(EIGHT.puzzle(), order);
    ledger.add(
        new TaskResult(
            new Attempt(all, tally.mismatches(), "", 0, "", null, false), tally, 0, null));
    return Score.of(true, order.size() == SPACE.total(), ledger, order, REFEREE);
  }

  /** It fails on one in so many of the boards whose distances are in a range. */
  @ParameterizedTest
  @CsvSource({"0, 31, 4, 1000", "25, 31, 1, 1000", "0, 15, 1, 1000", "25, 31, 1, 200"})
  void scoresAgreeWithTheTrueShareWithinSamplingError(int from, int to, int oneIn, int sample)
      throws Exception {
    LongPredicate fails =
        state ->
            REFEREE.distance(state) >= from
                && REFEREE.distance(state) <= to
                && Hash.mix(state) % oneIn == 0;
    double right = 1 - LongStream.range(0, SPACE.total()).filter(fails).count() / 181_440.0;
    double sum = 0;
    double error = 0;
    Set<Double> distinct = new HashSet<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Score score = score(order(sample, seed), fails);
      error = 100 * Math.sqrt(right * (1 - right) / score.scored());
      assertThat(score.percent()).isCloseTo(100 * right, within(4 * error));
      sum += score.percent();
      distinct.add(score.percent());
    }
    assertThat(sum / SEEDS).isCloseTo(100 * right, within(3 * error / Math.sqrt(SEEDS)));
    assertThat(distinct).hasSizeGreaterThan(5);
  }

  @Test
  void aFailureOnAChosenBoardCostsATenthAndASmallSampleHasNoScore() throws Exception {
    assertThat(score(order(1000, 0), state -> false).percent()).isEqualTo(100);
    assertThat(score(order(1000, 0), state -> state == 0).percent()).isEqualTo(99.9);
    assertThat(score(order(60, 0), state -> false)).matches(Score::lacksBoards);
    assertThat(score(order(SPACE.total(), 7), state -> state == 0))
        .isEqualTo(new Score(181_440, 181_440, 99.9));
  }

  @Test
  void theWalksOfAProblemWithALimitFollowTheSeedAndAreNotChosen() {
    Problem limited = ProblemFile.load("acwing-95");
    Distances distances = DistanceMethod.Standard.quickly(limited);
    Referee referee = new Referee(limited, distances);
    Set<List<Long>> samples = new HashSet<>();
    for (int seed = 0; seed < 3; seed++) {
      StateOrder order =
          StateOrder.sampleOrder(new StateSpace(limited), distances, 400, false, seed);
      samples.add(
          LongStream.of(order.states(0, 400))
              .filter(
                  state ->
                      !order.isChosen(state) && referee.distance(state) != Distances.UNSOLVABLE)
              .boxed()
              .toList());
    }
    assertThat(samples).hasSize(3).allMatch(sample -> sample.size() > 100);
  }
}
