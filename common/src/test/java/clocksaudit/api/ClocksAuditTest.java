package clocksaudit.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class ClocksAuditTest {
  @TempDir Path folder;

  /** Each dial of the row has a move of its own. */
  private ClocksAudit row() throws IOException {
    return ClocksAudit.puzzle(
        Files.writeString(
            folder.resolve("row.toml"),
            """
        name = "row"
        rows = 1
        columns = 6
        faces = [0, 1, 2]
        moves = ["A", "B", "C", "D", "E", "F"]
        """));
  }

  private static int[] solve(int[] faces) {
    return IntStream.range(0, faces.length)
        .flatMap(dial -> IntStream.range(0, (3 - faces[dial]) % 3).map(turn -> dial + 1))
        .toArray();
  }

  private static boolean isPlanted(int[] faces) {
    return Arrays.equals(faces, new int[] {0, 1, 2, 0, 1, 2});
  }

  @Test
  void aSolverGetsTheNumbersOfItsProblem() throws IOException {
    row();
    Path problem =
        Files.writeString(
            folder.resolve("swapped.toml"),
            "name = 'swapped'\npuzzle = 'row.toml'\nsymbols = ['2', '1', '0']\n");
    ClocksAudit.problem(problem)
        .assertMoves(numbers -> solve(IntStream.of(numbers).map(number -> 2 - number).toArray()));
  }

  @Test
  void movesThatSolveTheBoardAreBlamedOnlyForTheirNumber() throws IOException {
    row();
    Path problem =
        Files.writeString(
            folder.resolve("short.toml"),
            "name = 'short'\npuzzle = 'row.toml'\n[output]\nlongest = 3\n");
    assertThatThrownBy(() -> ClocksAudit.problem(problem).assertMoves(ClocksAuditTest::solve))
        .hasMessageContaining("Its moves solve this board, but the problem allows only 3 moves.")
        .hasMessageNotContaining("wrong moves");
  }

  @Test
  void aRightSolverPassesOnOneThreadEvenIfItSpoilsItsArgumentAndReusesItsAnswer()
      throws IOException {
    Set<Thread> threads = new HashSet<>();
    Map<Integer, int[]> buffers = new HashMap<>();
    ClocksAudit.Result result =
        row()
            .assertMoves(
                faces -> {
                  threads.add(Thread.currentThread());
                  int[] moves = solve(faces);
                  Arrays.fill(faces, 9);
                  int[] buffer = buffers.computeIfAbsent(moves.length, int[]::new);
                  System.arraycopy(moves, 0, buffer, 0, moves.length);
                  return buffer;
                });
    assertThat(result)
        .isEqualTo(
            new ClocksAudit.Result(
                729, 729, 0, 12, 6, row().assertMoves(ClocksAuditTest::solve).digest()));
    assertThat(threads).hasSize(1);
    assertThat(row().sample(20).assertCounts(faces -> solve(faces).length).statesChecked())
        .isEqualTo(20);
  }

  static Stream<Arguments> faults() {
    Map<String, Function<int[], int[]>> faults =
        Map.of(
            "Gives wrong moves", faces -> new int[] {1},
            "Wrongly says that there is no solution", faces -> null,
            "Gives an answer that is not in the required format", faces -> new int[] {0, 257},
            "Gives the right moves in the wrong order", faces -> new int[] {6, 5, 5, 3, 2, 2},
            "Runs out of memory", faces -> new int[Integer.MAX_VALUE],
            "Crashes",
                faces -> {
                  throw new InternalError("planted");
                });
    return faults.entrySet().stream().map(fault -> Arguments.of(fault.getKey(), fault.getValue()));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aSolverThatIsWrongOnOneStateFailsOnJustThat(String words, Function<int[], int[]> fault) {
    assertThatThrownBy(
            () -> row().assertMoves(faces -> isPlanted(faces) ? fault.apply(faces) : solve(faces)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "1 of the 729 boards tried failed.",
            words + " on 1 of the 729 boards",
            "  0 1 2 0 1 2\n",
            "Right answer: the moves [2, 2, 3, 5, 5, 6]");
  }

  @Test
  void aWrongCountGetsThePatternOfItsFailures() {
    assertThatThrownBy(
            () -> row().assertCounts(faces -> solve(faces).length + (faces[1] == 2 ? 1 : 0)))
        .hasMessageContainingAll(
            "Every failing board has 2 in row 1 column 2.",
            "is always 1 too high.",
            "Right answer: 1 move\n",
            "Its answer:   2 moves");
  }

  @Test
  void aLimitOfAMillisecondIsKeptToo() throws IOException {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Function<int[], int[]> sevenMilliseconds =
        faces -> {
          long end = threads.getCurrentThreadCpuTime() + 7_000_000;
          while (threads.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
          }
          return solve(faces);
        };
    ClocksAudit audit = row().timeLimit(Duration.ofMillis(1));
    assertThatThrownBy(() -> audit.assertMoves(sevenMilliseconds))
        .hasMessageContaining("Runs past the time limit");
  }

  @Test
  void aSolverIsNotAskedAgainAfterATimeOut() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    Semaphore release = new Semaphore(0);
    Function<int[], int[]> solver =
        faces -> {
          if (calls.incrementAndGet() == 300) {
            release.acquireUninterruptibly();
          }
          return solve(faces);
        };
    ClocksAudit audit = row().timeLimit(Duration.ofMillis(200));
    assertThatThrownBy(() -> audit.assertMoves(solver))
        .hasMessageContainingAll("1 of the 300 boards tried", "Runs past the time limit");
    assertThat(calls).hasValue(300);
    release.release();
  }

  @Test
  void aSolverIsChargedForAWorkerThreadThatNeverEnds() throws IOException {
    AtomicBoolean isOver = new AtomicBoolean();
    Function<int[], int[]> solver =
        faces ->
            CompletableFuture.supplyAsync(
                    () -> {
                      while (!isOver.get()) {
                        Thread.onSpinWait();
                      }
                      return solve(faces);
                    })
                .join();
    ClocksAudit audit = row().timeLimit(Duration.ofMillis(100));
    try {
      assertThatThrownBy(() -> audit.assertMoves(solver))
          .hasMessageContaining("Runs past the time limit");
    } finally {
      isOver.set(true);
    }
  }

  @Test
  void aProblemsRulesApplyButNotSymbolsThatAreNoNumbers() {
    assertThatThrownBy(
            () ->
                ClocksAudit.problem("poj-1753")
                    .sample(100)
                    .assertCounts(faces -> IntStream.of(faces).sum() % 16 == 0 ? 0 : -1))
        .hasMessageContainingAll("'impossible'", "that needs at least one move", "  0 0 0 0\n");
  }

  @Test
  void aMistakenAuditIsRefused() {
    for (Runnable mistake :
        List.<Runnable>of(
            () -> ClocksAudit.puzzle("clock"),
            () -> ClocksAudit.problem(folder.resolve("none.toml")),
            () -> ClocksAudit.puzzle("clocks").sample(0),
            () -> ClocksAudit.puzzle("clocks").timeLimit(Duration.ZERO),
            () -> ClocksAudit.puzzle("lights-out-7x7").assertCounts(faces -> 0))) {
      assertThatThrownBy(mistake::run).isInstanceOf(IllegalArgumentException.class);
    }
    assertThatThrownBy(() -> ClocksAudit.puzzle("lights-out-7x7").assertCounts(faces -> 0))
        .hasMessageEndingWith("states are too many to judge: the limit is 2^46. Use sample(...).");
  }

  @Test
  void aProblemThatSkipsEveryStateIsRefusedAndDoesNotPass() throws IOException {
    Files.writeString(
        folder.resolve("dial.toml"),
        """
      name = "dial"
      rows = 1
      columns = 1
      faces = [0, 1]
      moves = [[1]]
      """);
    Path problem =
        Files.writeString(
            folder.resolve("none.toml"),
            """
      name = "none"
      puzzle = "dial.toml"
      goal = "any-face"
      skip = ["solved"]
      """);
    assertThatThrownBy(() -> ClocksAudit.problem(problem).assertCounts(faces -> 7))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("The problem skips every state that its puzzle has.");
  }
}
