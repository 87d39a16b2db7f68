package clocksaudit;

import static java.util.stream.Collectors.joining;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.Puzzles;
import clocksaudit.referee.Bfs;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.slice.Rows;
import clocksaudit.slice.Selection;
import clocksaudit.slice.Slice;
import clocksaudit.slice.SliceAudit;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Session;
import clocksaudit.solver.Solver;
import clocksaudit.solver.SolverSession;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puzzles, answers and a whole audit without Spark, for the tests to share. */
public final class Fixtures {
  public static final Puzzle CLOCKS = Puzzles.load("clocks");
  public static final Puzzle LIGHTS = Puzzles.load("lights-out-4x4");

  private Fixtures() {}

  public static Distances distances(Puzzle puzzle) {
    return Bfs.search(puzzle, reached -> {});
  }

  public static Referee referee(Puzzle puzzle) {
    return new Referee(puzzle, distances(puzzle), false);
  }

  public static int state(Puzzle puzzle, String faces) {
    return Stream.of(faces.split(" "))
        .mapToInt(face -> puzzle.faces().indexOf(Integer.valueOf(face)))
        .reduce(0, (state, steps) -> state * puzzle.faceCount() + steps);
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

  public static String solve(Solver solver, int state) {
    Answer answer = new Answer();
    solver.solve(state, answer);
    return answer.text();
  }

  /** A row of dials, each with a move of its own. */
  public static Puzzle independent(int dials, int faces) {
    return puzzle(dials, faces, IntStream.range(0, dials).mapToObj(List::of).toList());
  }

  public static Puzzle puzzle(int dials, int faces, List<List<Integer>> moves) {
    return new Puzzle("test", 1, dials, IntStream.range(0, faces).boxed().toList(), moves);
  }

  /**
   * Any faces; more or fewer moves than dials; often a repeated move, or a dial that none turns.
   */
  public static Puzzle randomPuzzle(long seed, int mostStates, int mostCandidates) {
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
  public static List<String> naiveAnswers(Puzzle puzzle) {
    int faces = puzzle.faceCount();
    int[][] best = new int[puzzle.states()][];
    for (int tried = 0; tried < Math.pow(faces, puzzle.moveCount()); tried++) {
      int[] dials = new int[puzzle.dials()];
      IntStream.Builder sequence = IntStream.builder();
      for (int move = 0, rest = tried; move < puzzle.moveCount(); move++, rest /= faces) {
        for (int time = 0; time < rest % faces; time++) {
          sequence.add(move + 1);
          puzzle.moves().get(move).forEach(dial -> dials[dial]--);
        }
      }
      int state =
          IntStream.of(dials).reduce(0, (sum, steps) -> sum * faces + Math.floorMod(steps, faces));
      int[] moves = sequence.build().toArray();
      int[] known = best[state];
      if (known == null
          || moves.length < known.length
          || (moves.length == known.length && Arrays.compare(moves, known) < 0)) {
        best[state] = moves;
      }
    }
    return Stream.of(best)
        .map(
            moves ->
                moves == null
                    ? "impossible"
                    : IntStream.of(moves).mapToObj(Integer::toString).collect(joining(" ")))
        .toList();
  }

  public static Selection everyState(Puzzle puzzle) {
    return new Selection(puzzle.states(), distances(puzzle).edgeStates(), Long.MAX_VALUE);
  }

  /** A right solver, except that it says this for the states that meet the test. */
  public static Session saying(Puzzle puzzle, IntPredicate when, String text) {
    Solver right = BuiltIn.ENUMERATION.solver(puzzle);
    return new SolverSession(
        (state, answer) -> {
          if (!when.test(state)) {
            right.solve(state, answer);
          } else if (text.equals("impossible")) {
            answer.setImpossible();
          } else {
            Answer wrong = answer(text);
            IntStream.range(0, wrong.length()).forEach(i -> answer.add(wrong.move(i), 1));
          }
        });
  }

  /** What judging gave. */
  public static final class Outcome implements Rows {
    public final List<Mismatch> mismatches = new ArrayList<>();
    public final List<Integer> answered = new ArrayList<>();
    public final List<Long> progress = new ArrayList<>();
    public Tally tally;

    @Override
    public void mismatch(Mismatch mismatch) {
      mismatches.add(mismatch);
    }

    @Override
    public void answer(int state, Answer answer) {
      answered.add(state);
    }

    /** Each mismatch as "dials: kind". */
    public List<String> blamed() {
      return mismatches.stream()
          .map(mismatch -> mismatch.dials() + ": " + mismatch.kind())
          .toList();
    }
  }

  public static Outcome audit(Puzzle puzzle, Session session) throws Exception {
    return audit(puzzle, session, new Slice(0, 0, puzzle.states()), Long.MAX_VALUE);
  }

  public static Outcome audit(Puzzle puzzle, Session session, Slice slice, long stopAfter)
      throws Exception {
    Outcome outcome = new Outcome();
    try (session) {
      outcome.tally =
          new SliceAudit(puzzle, referee(puzzle), stopAfter, outcome, outcome.progress::add)
              .run(everyState(puzzle), slice, session);
    }
    return outcome;
  }
}
