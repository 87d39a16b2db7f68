package clocksaudit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.SolverJudge;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puzzles, answers and a whole audit without Spark, for the tests to share. */
public final class Fixtures {
  public static final DialPuzzle CLOCKS = (DialPuzzle) PuzzleFile.load("clocks");
  public static final DialPuzzle LIGHTS = (DialPuzzle) PuzzleFile.load("lights-out-4x4");

  private Fixtures() {}

  public static Distances distances(DialPuzzle puzzle) {
    return distances(Problem.of(puzzle));
  }

  public static Distances distances(Problem problem) {
    return Bfs.search(problem, reached -> {});
  }

  public static Referee referee(DialPuzzle puzzle) {
    return referee(Problem.of(puzzle));
  }

  public static Referee referee(Problem problem) {
    return new Referee(problem, distances(problem));
  }

  public static MismatchKind judge(Referee referee, long state, Answer answer) {
    return referee.judge(state, referee.distance(state), answer);
  }

  public static long state(DialPuzzle puzzle, String faces) {
    return puzzle.state(
        Stream.of(faces.split(" "))
            .mapToInt(face -> puzzle.faces().indexOf(Integer.valueOf(face)))
            .toArray());
  }

  public static Answer answer(String text) {
    Answer answer = new Answer();
    if (text.equals("impossible")) {
      answer.setImpossible();
    } else if (!text.isEmpty()) {
      Stream.of(text.split(" ")).forEach(move -> answer.add(Integer.parseInt(move) - 1, 1));
    }
    return answer;
  }

  public static String solve(Solver solver, long state) {
    Answer answer = new Answer();
    solver.solve(state, answer);
    return answer.text();
  }

  /** A row of dials, each with a move of its own. */
  public static DialPuzzle independent(int dials, int faces) {
    return puzzle(dials, faces, IntStream.range(0, dials).mapToObj(List::of).toList());
  }

  public static DialPuzzle puzzle(int dials, int faces, List<List<Integer>> moves) {
    return new DialPuzzle("test", 1, dials, IntStream.range(0, faces).boxed().toList(), moves);
  }

  /**
   * Any faces; more or fewer moves than dials; often a repeated move, or a dial that none turns.
   */
  public static DialPuzzle randomPuzzle(long seed, int mostStates, int mostCandidates) {
    SplittableRandom random = new SplittableRandom(seed);
    int faces = random.nextInt(3) == 0 ? 2 + (int) (seed % 23) : random.nextInt(2, 7);
    int dials = 1 + random.nextInt((int) (Math.log(mostStates) / Math.log(faces)));
    int count = 1 + random.nextInt((int) (Math.log(mostCandidates) / Math.log(faces)));
    List<List<Integer>> moves = new ArrayList<>();
    while (moves.size() < count) {
      if (!moves.isEmpty() && random.nextInt(6) == 0) {
        moves.add(moves.get(random.nextInt(moves.size())));
      } else {
        moves.add(
            random
                .ints(random.nextInt(1, dials + 1), 0, dials)
                .distinct()
                .sorted()
                .boxed()
                .toList());
      }
    }
    return puzzle(dials, faces, moves);
  }

  /** Every state's right answer, by trying every count of every move, dial by dial. */
  public static List<String> naiveAnswers(DialPuzzle puzzle) {
    return naiveAnswers(Problem.of(puzzle));
  }

  public static List<String> naiveAnswers(Problem problem) {
    DialPuzzle puzzle = problem.dialPuzzle();
    int faces = puzzle.faceCount();
    int sign = problem.rules().ties() == Rules.Ties.LOWEST_GRID ? -1 : 1;
    int[][] best = new int[(int) puzzle.states()][];
    for (int tried = 0; tried < Math.pow(faces, puzzle.moveCount()); tried++) {
      int[] dials = new int[puzzle.cells()];
      IntStream.Builder sequence = IntStream.builder();
      for (int move = 0, rest = tried; move < puzzle.moveCount(); move++, rest /= faces) {
        for (int time = 0; time < rest % faces; time++) {
          sequence.add(move + 1);
          puzzle.moves().get(move).forEach(dial -> dials[dial]--);
        }
      }
      int[] moves = sequence.build().toArray();
      for (int face = 0; face < (problem.rules().anyFace() ? faces : 1); face++) {
        int goal = face;
        int state =
            IntStream.of(dials)
                .reduce(0, (sum, steps) -> sum * faces + Math.floorMod(steps + goal, faces));
        int[] known = best[state];
        // Of two sequences of one length, the higher has the lower grid.
        if (known == null
            || moves.length < known.length
            || (moves.length == known.length && sign * Arrays.compare(moves, known) < 0)) {
          best[state] = moves;
        }
      }
    }
    return Stream.of(best)
        .map(
            moves ->
                moves == null || moves.length > problem.rules().longest()
                    ? "impossible"
                    : IntStream.of(moves).mapToObj(Integer::toString).collect(joining(" ")))
        .toList();
  }

  /** A random puzzle under random rules. */
  public static Problem randomProblem(long seed, int mostStates, int mostCandidates) {
    SplittableRandom random = new SplittableRandom(~seed);
    return Problem.of(randomPuzzle(seed, mostStates, mostCandidates))
        .with(
            new Rules(
                random.nextBoolean() ? Rules.Goal.ANY_FACE : Rules.Goal.FIRST_FACE,
                List.of(Rules.Ties.LOWEST, Rules.Ties.ANY, Rules.Ties.LOWEST_GRID)
                    .get(random.nextInt(3)),
                random.nextInt(4) == 0 ? random.nextInt(1, 6) : Rules.NO_MOVE_LIMIT,
                random.nextInt(3) == 0,
                random.nextInt(3) == 0));
  }

  public static StateOrder everyState(DialPuzzle puzzle) {
    return StateOrder.plain(new StateSpace(Problem.of(puzzle)), distances(puzzle));
  }

  public static Solver right(DialPuzzle puzzle) {
    return BuiltIn.ENUMERATION.solver(Problem.of(puzzle));
  }

  /** A right solver, except that it says this for the states that meet the test. */
  public static Solver saying(DialPuzzle puzzle, LongPredicate when, String text) {
    Solver right = right(puzzle);
    return (state, answer) -> {
      if (!when.test(state)) {
        right.solve(state, answer);
      } else if (text.equals("impossible")) {
        answer.setImpossible();
      } else {
        Answer wrong = answer(text);
        IntStream.range(0, wrong.length()).forEach(i -> answer.add(wrong.move(i), 1));
      }
    };
  }

  /** What judging gave. */
  public static final class Outcome implements AttemptOutput {
    public final List<Mismatch> mismatches = new ArrayList<>();
    public final List<Long> answered = new ArrayList<>();
    public Tally tally;
    public long planned;
    public Obstacle obstacle;

    @Override
    public void mismatch(PlacedMismatch failure, Answer answer) {
      mismatches.add(failure.row());
    }

    @Override
    public void answer(long state, Answer answer) {
      answered.add(state);
    }

    /** Nothing was blamed, and not because nothing was judged. */
    public void assertAllPassed() {
      assertThat(mismatches).isEmpty();
      assertThat(answered).isNotEmpty().hasSize((int) planned).doesNotHaveDuplicates();
    }

    /** Each mismatch as "dials: kind". */
    public List<String> blamed() {
      return mismatches.stream()
          .map(mismatch -> mismatch.dials() + ": " + mismatch.kind())
          .toList();
    }
  }

  public static Outcome audit(DialPuzzle puzzle, Solver solver) throws Exception {
    return audit(puzzle, solver, new Slice(0, 0, puzzle.states()), StopLimits.UNLIMITED);
  }

  public static Outcome audit(DialPuzzle puzzle, Solver solver, Slice slice, long stopAfter)
      throws Exception {
    Outcome outcome = new Outcome();
    outcome.planned = slice.size();
    StopLimits limits =
        StopLimits.onMismatches(stopAfter, StopLimits.UNLIMITED, StopLimits.UNLIMITED);
    outcome.tally =
        judge(score(referee(puzzle), everyState(puzzle), limits, outcome), slice, solver);
    return outcome;
  }

  /** Its clock stands still, since under a real one a slice would end early on a slow machine. */
  public static Scorekeeper score(
      Referee referee, StateOrder order, StopLimits limits, AttemptOutput output) {
    return new Scorekeeper(referee, order, limits, output, () -> 0);
  }

  public static Tally judge(Scorekeeper score, Slice slice, Solver solver) throws Exception {
    new SolverJudge(score, solver).judge(slice);
    return score.tally();
  }

  /** Every state of a problem, with no rows kept. */
  public static Tally auditAll(Problem problem, Distances distances, Solver solver)
      throws Exception {

    StateOrder order = StateOrder.plain(new StateSpace(problem), distances);
    return judge(
        score(new Referee(problem, distances), order, StopLimits.NONE, AttemptOutput.NONE),
        new Slice(0, 0, order.size()),
        solver);
  }
}
