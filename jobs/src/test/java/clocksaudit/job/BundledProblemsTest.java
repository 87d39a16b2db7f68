package clocksaudit.job;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.Judges;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.trial.Experiment;
import clocksaudit.program.trial.ProblemSearch;
import clocksaudit.program.trial.ProblemTrial;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each bundled problem, with a solution in C that was written from the judge's statement. */
@Timeout(300)
class BundledProblemsTest {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final List<Problem> BUNDLED = ProblemFile.loadBundled();

  @TempDir Path folder;

  private static Source build(Path file) throws Exception {
    String name = file.getFileName().toString();
    return new Builder(
            Languages.load().of(name),
            new Source.Options(2048, false, Sandbox.works()),
            Duration.ofMinutes(1))
        .build(Project.alone(new SourceFile(name, List.of(name), file)), name)
        .source();
  }

  /** One that is among the first 200 of a sample. */
  static long stateOfThreeMoves(Problem problem) {
    Distances distances = Algebra.of(problem);
    StateOrder order = StateOrder.sampleOrder(new StateSpace(problem), distances, 200);
    Referee referee = new Referee(problem, distances);
    return LongStream.range(0, 200)
        .map(order::at)
        .filter(state -> referee.distance(state) == 3)
        .findFirst()
        .orElseThrow();
  }

  private List<Mismatch> mismatches(Problem problem, Source source, int sample) throws Exception {
    SolverSpec solver = new ProgramSolver(source, LIMIT, false);
    return SerialAudit.of(problem, DistanceMethod.Standard.quickly(problem), solver, sample, folder)
        .ledger()
        .tally()
        .simplest()
        .stream()
        .map(PlacedMismatch::mismatch)
        .toList();
  }

  /** The problems that fit or, if there are none, the nearest. */
  private static List<String> problemsFound(Source source) throws Exception {
    Problem plain = Problem.of(PuzzleFile.load("clocks"));
    try (RunnerPool.Loan loan = RunnerPool.borrow(source, false)) {
      ProblemSearch search =
          new ProblemSearch(
              new Experiment(loan.runner(), () -> false),
              source,
              LIMIT,
              plain,
              Algebra.of(plain),
              BUNDLED);
      List<ProblemTrial> fitting = search.findFitting();
      return (fitting.isEmpty() ? List.of(search.findNearest()) : fitting)
          .stream().map(trial -> trial.problem().name()).toList();
    } finally {
      RunnerPool.close(source);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "usaco-clocks, USACO",
    "poj-1166, P1166",
    "poj-1753, P1753",
    "poj-2965, P2965",
    "poj-3185, P3185",
    "poj-1222, P1222",
    "acwing-95, ACWING",
    "kattis-flipfive, FLIPFIVE",
    "kattis-safe, SAFE",
    "luogu-p2040, LUOGU",
    "algospot-clocksync, CLOCKSYNC"
  })
  void aSolutionForDialsFailsOnJustItsPlantedStateAndItsProblemIsFound(String name, String macro)
      throws Exception {
    Problem problem = ProblemFile.load(name);
    Referee referee = new Referee(problem, Algebra.of(problem));
    long planted = stateOfThreeMoves(problem);
    Source nearlyRight =
        build(Judges.write(folder.resolve("a.c"), macro, "state == " + planted + "LL"));
    assertThat(mismatches(problem, nearlyRight, 200))
        .extracting(Mismatch::state)
        .containsExactly(planted);
    assertThat(problemsFound(nearlyRight)).containsExactly(name);

    Source buggy =
        build(Judges.write(folder.resolve("b.c"), macro, "state == 0 || least == 2 || least == 5"));
    assertThat(problemsFound(buggy)).containsExactly(name);
    for (String fault : ordinaryFaults(problem)) {
      assertFoundAndFailed(problem, Judges.write(folder.resolve("c.c"), macro, fault), fault);
    }

    Path input =
        Files.writeString(folder.resolve("in"), problem.format().input(new long[] {planted}));
    assertThat(Cli.run("solve", "--problem", name, input).assertStatus(0).out())
        .isEqualTo(referee.rightOutput(new long[] {planted}));
  }

  @ParameterizedTest
  @CsvSource({
    "poj-1077, P1077, 1234567x8, 1 2 3 4 5 6 7 0 8",
    "hdu-1043, HDU, 1234567x8, 1 2 3 4 5 6 7 0 8",
    "acwing-845, ACWING, 1234567x8, 1 2 3 4 5 6 7 0 8",
    "boj-1525, BOJ, 123456708, 1 2 3 4 5 6 7 0 8",
    "luogu-p1379, P1379, 123084765, 1 2 3 0 8 4 7 6 5",
    "cses-1670, CSES, 213456789, 2 1 3 4 5 6 7 8 9",
    "usaco-msquare, MSQUARE, 41236785, 4 1 2 3 6 7 8 5"
  })
  void aSolutionForPiecesFailsOnJustItsPlantedStateAndItsProblemIsFound(
      String name, String macro, String planted, String stored) throws Exception {
    Source source =
        build(
            Judges.writeForPieces(
                folder.resolve("a.c"), macro, "!strcmp(board, \"" + planted + "\")"));
    assertThat(mismatches(ProblemFile.load(name), source, 40))
        .extracting(Mismatch::dials)
        .containsExactly(stored);
    assertThat(problemsFound(source)).containsExactly(name);
    Problem problem = ProblemFile.load(name);
    for (String fault : ordinaryFaults(problem)) {
      assertFoundAndFailed(
          problem, Judges.writeForPieces(folder.resolve("c.c"), macro, fault), fault);
    }
  }

  /**
   * A prompt, one move too many, and, where a run has several cases, a counter that is not reset.
   */
  private static List<String> ordinaryFaults(Problem problem) {
    List<String> faults =
        List.of("printf(\"Answer: \") < 0", "1", "({ static int cases; cases++ > 0; })");
    return faults.subList(0, problem.format().cases() > 1 ? 3 : 2);
  }

  private void assertFoundAndFailed(Problem problem, Path file, String fault) throws Exception {
    Source source = build(file);
    assertThat(problemsFound(source)).as(fault).containsExactly(problem.name());
    assertThat(mismatches(problem, source, 12)).as(fault).isNotEmpty();
  }
}
