package clocksaudit.referee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.StateReader;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.text.BadInputException;
import clocksaudit.text.TomlFile;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class PiecesTest {
  private static Problem problem(String name) {
    return ProblemFile.BUNDLED.has(name)
        ? ProblemFile.load(name)
        : Problem.of(PuzzleFile.load(name));
  }

  private static Distances certified(Problem problem) {
    Distances distances = Bfs.search(problem, reached -> {});
    distances.certify(problem, 0, distances.parts());
    new StateSpace(problem).checkCountOf(distances);
    return distances;
  }

  /** The first three are OEIS A089473, A089474 and A090034. */
  @ParameterizedTest
  @CsvSource({
    "eight, 1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 23952 20224 24047 15578 14560 6274 3910 760 221 2",
    "luogu-p1379, 1 4 8 8 16 32 60 72 136 200 376 512 964 1296 2368 3084 5482 6736 11132 12208 18612 18444 24968 19632 22289 13600 11842 4340 2398 472 148",
    "sliding-2x3, 1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1",
    "magic-squares, 1 3 7 14 26 51 92 159 274 453 720 1115 1727 2603 3701 4729 5620 6240 5840 4492 2120 328 5",
    "cses-1670, 1 12 88 470 1978 6658 18081 38936 65246 83000 76688 48316 18975 4024 382 24 1"
  })
  void theStatesByDistanceAreTheKnownOnes(String name, String counts) {
    assertThat(statesByDistance(problem(name))).isEqualTo(counts);
  }

  private static String statesByDistance(Problem problem) {
    long[] counts = new long[Distances.UNSOLVABLE + 1];
    LongStream.range(0, problem.puzzle().states())
        .mapToInt(certified(problem)::of)
        .forEach(distance -> counts[distance]++);
    return Arrays.stream(counts, 0, Distances.UNSOLVABLE)
        .filter(count -> count > 0)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" "));
  }

  private static Problem pancakes(int count) {
    List<Integer> cells = IntStream.range(0, count).boxed().toList();
    List<List<Integer>> flips =
        IntStream.range(1, count)
            .mapToObj(
                last -> cells.stream().map(cell -> cell <= last ? last - cell : cell).toList())
            .toList();
    return Problem.of(
        new PiecePuzzle(
            "pancakes", 1, count, cells, new PiecePuzzle.Permutations(flips), List.of()));
  }

  /** The counts for 11 pancakes are those that twsearch finds. */
  @Test
  @Tag("large")
  void theFarthestStacksOfPancakesAreAsManyAsIsKnown() {
    assertThat(statesByDistance(pancakes(9)).split(" ")).hasSize(11).endsWith("5804");
    assertThat(statesByDistance(pancakes(11)).split(" "))
        .hasSize(14)
        .endsWith("14250471", "9123648", "956354", "6");
  }

  private static long read(Problem problem, String input) throws IOException {
    return new StateReader(
            problem.puzzle(),
            problem.format(),
            "input",
            new StringReader(input.replace('/', '\n')),
            value -> "")
        .next()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "acwing-845, 2 3 4 1 5 x 7 6 8, 19",
    "acwing-845, 8 6 7 2 5 4 3 x 1, 31",
    "acwing-845, 6 4 7 8 5 x 3 2 1, 31",
    "boj-1525, 1 0 3/4 2 5/7 8 6, 3",
    "boj-1525, 3 6 0/8 1 2/7 4 5, -1",
    "luogu-p1379, 283104765, 4",
    "luogu-p1379, 813470652, 17",
    "cses-1670, 2 1 3/7 5 9/8 4 6, 4",
    "cses-1670, 9 8 7/6 5 4/3 2 1, 16",
    "usaco-msquare, 2 6 8 4 5 7 3 1, 7/BCABCCB"
  })
  void theRefereeAndTheSolverGiveTheKnownAnswers(String name, String input, String output)
      throws IOException {
    Problem problem = problem(name);
    long state = read(problem, input);
    Answer answer = new Answer();
    BuiltIn.DEEPENING.solver(problem).solve(state, answer);
    assertThat(
            List.of(
                problem.format().output(1, answer),
                new Referee(problem, certified(problem)).rightOutput(new long[] {state})))
        .containsOnly(output.replace('/', '\n') + "\n");
  }

  @Test
  void anyPathThatSolvesIsRightForPojButNoSlideMayLeaveTheBoard() throws IOException {
    Problem problem = problem("poj-1077");
    Referee referee = new Referee(problem, certified(problem));
    long state = read(problem, "2 3 4 1 5 x 7 6 8");
    String path = "ullddrurdllurdruldr";
    assertThat(referee.judgeOutput(state, path)).isNull();
    assertThat(referee.judgeOutput(state, path + "lr".repeat(2000))).isNull();
    assertThat(referee.judgeOutput(state, path + "r")).isEqualTo(MismatchKind.WRONG_ANSWER);
    assertThat(referee.judgeOutput(state, path + "l")).isEqualTo(MismatchKind.WRONG_ANSWER);
    assertThat(referee.judgeOutput(state, path.replaceFirst("r$", "u")))
        .isEqualTo(MismatchKind.WRONG_ANSWER);
    Answer miscounted = new Answer();
    problem.format().read(path + "lr", 0, 1, 1, miscounted);
    miscounted.setCount(path.length());
    assertThat(Fixtures.judge(referee, state, miscounted)).isEqualTo(MismatchKind.WRONG_COUNT);
    assertThat(referee.judgeOutput(state, "u l")).isEqualTo(MismatchKind.MALFORMED);
    assertThat(referee.judgeOutput(state, "unsolvable")).isEqualTo(MismatchKind.MISSED_SOLUTION);
    Problem lowest = problem.with(problem.rules().with(Rules.Ties.LOWEST));
    assertThat(new Referee(lowest, certified(lowest)).judgeOutput(state, path))
        .isEqualTo(MismatchKind.NOT_LOWEST);
  }

  @Test
  void theCertificateRefusesDistancesThatRunTheWrongWay() {
    Problem back = problem("magic-squares");
    Distances forth = certified(problem("usaco-msquare"));
    Distances right = certified(back);
    assertThat(
            LongStream.range(0, 40_320).filter(state -> right.of(state) != forth.of(state)).count())
        .isEqualTo(29_694);
    assertThatThrownBy(() -> forth.certify(back, 0, forth.parts()))
        .isInstanceOf(UnfinishedException.class);
  }

  /** A move on a list of pieces, or null if it cannot be made. */
  private static List<Integer> play(PiecePuzzle puzzle, List<Integer> board, int move) {
    if (puzzle.moves() instanceof PiecePuzzle.Permutations moves) {
      return moves.sources().get(move).stream().map(board::get).toList();
    }
    PiecePuzzle.Slides slides = (PiecePuzzle.Slides) puzzle.moves();
    int cell = board.indexOf(slides.blank());
    int row = cell / puzzle.columns() + slides.directions().get(move).down;
    int column = cell % puzzle.columns() + slides.directions().get(move).right;
    if (row < 0 || column < 0 || row == puzzle.rows() || column == puzzle.columns()) {
      return null;
    }
    List<Integer> next = new ArrayList<>(board);
    Collections.swap(next, cell, row * puzzle.columns() + column);
    return next;
  }

  /** The first path that a queue finds is the lowest shortest one. */
  private static String naiveAnswer(PiecePuzzle puzzle, List<Integer> from, List<Integer> to) {
    Map<List<Integer>, String> paths = new HashMap<>(Map.of(from, ""));
    for (Deque<List<Integer>> queue = new ArrayDeque<>(List.of(from));
        !queue.isEmpty() && !paths.containsKey(to);
        queue.remove()) {
      for (int move = 0; move < puzzle.moveCount(); move++) {
        List<Integer> next = play(puzzle, queue.peek(), move);
        if (next != null
            && paths.putIfAbsent(next, paths.get(queue.peek()) + " " + (move + 1)) == null) {
          queue.add(next);
        }
      }
    }
    return paths.getOrDefault(to, "impossible").strip();
  }

  private static Problem random(int seed, int mostCells) {
    Random random = new Random(Hash.mix(seed));
    boolean slides = seed % 4 == 0;
    int rows = slides ? 2 + seed / 4 % (mostCells / 2 - 1) : 1;
    int columns = 2 + random.nextInt(mostCells / rows - 1);
    List<Integer> cells = IntStream.range(0, rows * columns).boxed().toList();
    List<PiecePuzzle.Direction> ways = new ArrayList<>(List.of(PiecePuzzle.Direction.values()));
    Collections.shuffle(ways, random);
    List<List<Integer>> moves = new ArrayList<>();
    for (int move = random.nextInt(3); move >= 0; move--) {
      List<Integer> sources = new ArrayList<>(cells);
      Collections.shuffle(
          sources.subList(random.nextInt(2), sources.size() - random.nextInt(2)), random);
      moves.add(sources);
    }
    Puzzle puzzle =
        new PiecePuzzle(
            "random",
            rows,
            columns,
            cells,
            slides
                ? new PiecePuzzle.Slides(random.nextInt(cells.size()), ways)
                : new PiecePuzzle.Permutations(moves),
            List.of());
    return Problem.of(puzzle)
        .with(
            new Rules(
                seed % 4 == 1 ? Rules.Goal.INPUT : Rules.Goal.FIRST_FACE,
                Rules.Ties.LOWEST,
                Rules.NO_MOVE_LIMIT,
                seed % 3 == 0,
                false));
  }

  static IntStream seeds() {
    return IntStream.range(0, 80);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onARandomPuzzleTheRefereeAndTheSolverAgreeWithANaiveSearch(int seed) {
    Problem problem = random(seed, 6);
    PiecePuzzle puzzle = (PiecePuzzle) problem.puzzle();
    assertThat(PuzzleFile.read(TomlFile.parse("written", puzzle.text()))).isEqualTo(puzzle);
    Distances distances = certified(problem);
    Referee referee = new Referee(problem, distances);
    Solver solver = BuiltIn.DEEPENING.solver(problem);
    for (long state = 0; state < puzzle.states(); state++) {
      List<Integer> board = IntStream.of(puzzle.steps(state)).boxed().toList();
      String expected =
          problem.rules().goal() == Rules.Goal.INPUT
              ? naiveAnswer(puzzle, puzzle.faces(), board)
              : naiveAnswer(puzzle, board, puzzle.faces());
      Answer answer = new Answer();
      solver.solve(state, answer);
      assertThat(List.of(referee.rightAnswer(state).text(), answer.text())).containsOnly(expected);
      assertThat(referee.judge(state, referee.distance(state), answer)).isNull();
    }
    StateSpace space = new StateSpace(problem);
    for (StateOrder order :
        List.of(
            StateOrder.plain(space, distances),
            StateOrder.sampleOrder(space, distances, Long.MAX_VALUE))) {
      long[] states = order.states(0, order.size());
      assertThat(order.edges()).hasSize(space.edgeCount());
      assertThat(order.addsUpTo(LongStream.of(states).sum())).isTrue();
      assertThat(LongStream.of(states).sorted().toArray())
          .isEqualTo(
              LongStream.range(0, puzzle.states())
                  .filter(
                      state ->
                          !problem.rules().skipsUnsolvable()
                              || distances.of(state) != Distances.UNSOLVABLE)
                  .toArray());
    }
  }

  /** Puzzles of up to twelve pieces are too large for a naive search, but not for naive moves. */
  @ParameterizedTest
  @MethodSource("seeds")
  void onARandomPuzzleOfAnySizeTheNeighboursAreThoseOfNaiveMoves(int seed) {
    Problem problem = random(seed, 12);
    PiecePuzzle puzzle = (PiecePuzzle) problem.puzzle();
    PieceBlocks blocks = new PieceBlocks(puzzle);
    Neighbours neighbours =
        problem.rules().goal() == Rules.Goal.INPUT
            ? Neighbours.predecessors(problem)
            : Neighbours.successors(problem);
    Random random = new Random(seed);
    for (int block : random.ints(10, 0, blocks.count()).toArray()) {
      int[] indices = random.ints(50, 0, blocks.size()).toArray();
      List<int[]> found = new ArrayList<>();
      neighbours.forEachMove(block, indices, states -> found.add(states.clone()));
      assertThat(found).hasSize(puzzle.moveCount());
      for (int move = 0; move < puzzle.moveCount(); move++) {
        for (int i = 0; i < indices.length; i++) {
          List<Integer> board =
              IntStream.of(puzzle.steps((long) block * blocks.size() + indices[i]))
                  .boxed()
                  .toList();
          assertThat(IntStream.of(puzzle.steps(found.get(move)[i])).boxed().toList())
              .isEqualTo(Objects.requireNonNullElse(play(puzzle, board, move), board));
        }
      }
    }
  }

  @Test
  void aSampleSoonHasEveryDistanceBothFarthestBoardsAndTheBlankInEveryCell() {
    Problem problem = problem("eight");
    Distances distances = certified(problem);
    long[] states = StateOrder.sampleOrder(new StateSpace(problem), distances, 100).states(0, 100);
    assertThat(LongStream.of(states).mapToInt(distances::of).distinct().count()).isEqualTo(33);
    assertThat(LongStream.of(states).filter(state -> distances.of(state) == 31).count())
        .isEqualTo(2);
    assertThat(
            LongStream.of(states)
                .filter(state -> distances.of(state) < 32)
                .map(
                    state ->
                        IntStream.of(problem.puzzle().steps(state)).boxed().toList().indexOf(8))
                .distinct()
                .count())
        .isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      pieces = [1, 0, 2, 0]/blank = 0/SLIDES                      |                                   | must occur just once
      pieces = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0]/SLIDES  |                                   | 'pieces' lists 13
      pieces = [1, 2, 3]/blank = 3/SLIDES                         |                                   | each of the 4 cells
      pieces = [1, 2, 3, 0]/SLIDES                                |                                   | 'blank' is missing
      pieces = [1, 2, 3, 0]/blank = 9/SLIDES                      |                                   | 'blank' must be one of
      pieces = [1, 2, 3, 0]/blank = 0/moves = ['up', 'down']      |                                   | 'moves' must list each of the four
      pieces = [1, 2, 3, 0]/moves = [[1, 2, 3, 3]]                |                                   | move 1 in 'moves'
      pieces = [1, 2, 3, 0]/faces = [0, 1]/SLIDES                 |                                   | 'pieces' or 'faces'
      pieces = [1, 2, 3, 0]/blank = 0/SLIDES                      | goal = 'input'                    | the 'goal' "input"
      pieces = [1, 2, 3, 0]/blank = 0/SLIDES                      | output.names = ['a', 'b', 'c', 'a'] | 'names' repeats 'a'
      pieces = [1, 2, 3, 0]/blank = 0/SLIDES                      | output = {names = ['a', 'b', 'c', 'ab'], separator = ''} | start of another in 'names'
      pieces = [1, 2, 3, 0]/blank = 0/SLIDES                      | output = {names = ['n', 'o', 'c', 'd'], separator = '', impossible = 'no'} | could be read as an answer
      pieces = [1, 2, 3, 0]/blank = 0/SLIDES                      | output = {case = '{count}', shortest = false} | must list the moves
      pieces = [1, 2, 3, 0]/blank = 0/SLIDES                      | output.case = '{grid}'            | for puzzles of dials
      """)
  void aBadFileIsRefusedByItsKey(String puzzle, String keys, String message) {
    String text =
        "name = 'p'/%s/[puzzle]/name = 'p'/rows = 2/columns = 2/%s"
            .formatted(
                Objects.toString(keys, ""),
                puzzle.replace("SLIDES", "moves = ['down', 'left', 'right', 'up']"));
    assertThatThrownBy(() -> ProblemFile.parse("p.toml", text.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  /** OEIS A090166. */
  @Test
  @EnabledIfSystemProperty(named = "slow.tests", matches = "true")
  void theStatesByDistanceOfTheLargestPuzzleAreTheKnownOnes() {
    assertThat(statesByDistance(problem("sliding-3x4")))
        .isEqualTo(
            "1 2 4 9 20 37 63 122 232 431 781 1392 2494 4442 7854 13899 24215 41802 71167 119888 198363 323206 515778 811000 1248011 1885279 2782396 4009722 5621354 7647872 10065800 12760413 15570786 18171606 20299876 21587248 21841159 20906905 18899357 16058335 12772603 9515217 6583181 4242753 2503873 1350268 643245 270303 92311 27116 5390 1115 86 18");
  }

  @Test
  void aMoveLeadsFromTheStateBeforeItToThatState() {
    Board board = Board.of(problem("magic-squares"));
    for (long state = 1; state < 40_320; state += 997) {
      for (int move = 0; move < 3; move++) {
        board.set(board.before(state, move));
        assertThat(board.after(move)).isEqualTo(state);
      }
    }
  }
}
