package clocksaudit.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Tally;
import clocksaudit.text.TomlFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules by which a slice ends, or gives no verdict. */
class ScorekeeperTest {
  private static final Problem MERLIN = Problem.of(PuzzleFile.load("merlin"));
  private static final Distances DISTANCES = Bfs.search(MERLIN, reached -> {});
  private static final Referee REFEREE = new Referee(MERLIN, DISTANCES);
  private static final StateOrder ORDER =
      StateOrder.sampleOrder(new StateSpace(MERLIN), DISTANCES, 512);

  private static Scorekeeper score(StopLimits limits) {
    return new Scorekeeper(REFEREE, ORDER, limits, AttemptOutput.NONE, () -> 1000);
  }

  private static Solver failing(MismatchKind kind, boolean hangs) {
    return new Solver() {
      @Override
      public void solve(long state, Answer answer) {
        answer.setFault(kind, null);
      }

      @Override
      public boolean hasHung() {
        return hangs;
      }
    };
  }

  private static Scorekeeper afterFailures(int count, MismatchKind kind, StopLimits limits)
      throws Exception {
    Scorekeeper score = score(limits);
    new SolverJudge(score, failing(kind, false)).judge(new Slice(0, 0, count));
    return score;
  }

  @Test
  void runningOutOfASharedHeapStopsTheSliceAndIsNoMismatch() throws Exception {
    Scorekeeper shared = score(StopLimits.NONE);
    new SolverJudge(shared, failing(MismatchKind.OUT_OF_MEMORY, false), true)
        .judge(new Slice(0, 0, 3));
    assertThat(shared.tally().states()).isZero();
    assertThat(shared.obstacle().message()).contains("on the board 0 0 0 0 0 0 0 0 0");
    assertThat(afterFailures(3, MismatchKind.OUT_OF_MEMORY, StopLimits.NONE).tally().mismatches())
        .isEqualTo(3);
  }

  @Test
  void aSolverThatHasHungIsNotAskedAgain() throws Exception {
    Scorekeeper score = score(StopLimits.NONE);
    new SolverJudge(score, failing(MismatchKind.TIMED_OUT, true)).judge(new Slice(0, 0, 3));
    assertThat(score.obstacle()).isEqualTo(Obstacle.HANGS);
    assertThat(score.tally().states()).isEqualTo(1);
  }

  @Test
  void pastTheDeadlineARequiredPositionIsJudgedUnlessTheSolverHasFailed() throws Exception {
    StopLimits late = StopLimits.NONE.withTime(0, 0, StopLimits.UNLIMITED, 5);
    assertThat(score(late).mayStopAt(4)).isFalse();
    assertThat(score(late).mayStopAt(5)).isTrue();
    assertThat(afterFailures(1, MismatchKind.CRASHED, late).mayStopAt(4)).isTrue();
    assertThat(score(StopLimits.NONE).mayStopAt(5)).isFalse();
  }

  @Test
  void theFirstFiveTimeOutsMustBeConfirmed() throws Exception {
    assertThat(afterFailures(4, MismatchKind.TIMED_OUT, StopLimits.NONE).confirmsTimeOuts())
        .isTrue();
    assertThat(afterFailures(5, MismatchKind.TIMED_OUT, StopLimits.NONE).confirmsTimeOuts())
        .isFalse();
  }

  @Test
  void theMismatchesOnChosenBoardsAreCountedApart() throws Exception {
    Tally merged = new Tally(MERLIN.puzzle());
    merged.merge(afterFailures(512, MismatchKind.CRASHED, StopLimits.NONE).tally());
    assertThat(ORDER.isChosen(0)).isTrue();
    assertThat(ORDER.chosenPositions().count())
        .isBetween(11L, 40L)
        .isEqualTo(
            merged.chosenMismatchesByDistance().counts().values().stream()
                .mapToLong(Long::longValue)
                .sum());
  }

  @Test
  void aMoveJustPastTheLastIsMalformedEvenAsABit() {
    Answer answer = new Answer();
    answer.setBits(1L << 9);
    assertThat(REFEREE.judge(0, 0, answer)).isEqualTo(MismatchKind.MALFORMED);
  }

  @Test
  void theStatesThatNeedOneMoveAreCountedUnlessNoMoveIsAllowed() {
    assertThat(new StateSpace(MERLIN).oneMoveStates()).isEqualTo(9);
    Rules noMoves = new Rules(Rules.Goal.FIRST_FACE, Rules.Ties.ANY, 0, false, false);
    assertThat(new StateSpace(MERLIN.with(noMoves)).oneMoveStates()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"UNSTATED, 0, false", "UNSTATED, 1, true", "ANY, 1, false"})
  void onlyAShortestAnswerThatIsNotTheLowestDependsOnUnstatedTies(
      Rules.Ties ties, int move, boolean depends) throws Exception {
    Puzzle twins =
        PuzzleFile.read(
            TomlFile.parse(
                "f",
                "name = 'p'\nrows = 1\ncolumns = 2\npieces = [1, 2]\nmoves = [[2, 1], [2, 1]]"));
    Problem plain = Problem.of(twins);
    Referee referee =
        new Referee(plain.with(plain.rules().with(ties)), Bfs.search(plain, reached -> {}));
    Scorekeeper score =
        new Scorekeeper(referee, StateOrder.of(1), StopLimits.NONE, AttemptOutput.NONE, () -> 0);
    new SolverJudge(score, (state, answer) -> answer.add(move, 1)).judge(new Slice(0, 0, 1));
    Tally merged = new Tally(twins);
    merged.merge(score.tally());
    assertThat(merged.mismatches()).isZero();
    assertThat(merged.dependsOnUnstatedTies()).isEqualTo(depends);
  }
}
