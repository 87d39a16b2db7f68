package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Cli;
import clocksaudit.SharedSpark;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.Destination;
import clocksaudit.job.spec.Recheck;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.referee.bfs.DistanceTable;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.report.DialRow;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.scratch.Scratch;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.solvers.BuiltInSolver;
import clocksaudit.solvers.ProgramSettings;
import clocksaudit.spark.Application;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Interruption;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.UnfinishedException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audit must be able to fail. */
class PlantedFaultsTest {
  private static final AuditScope EVERY_STATE =
      new AuditScope(
          StopLimits.UNLIMITED, null, null, StopLimits.UNLIMITED, false, null, false, false, 0);

  private static final long SAMPLE = 0b11_11_00_10_10_10_10_01_10;
  private static final Problem CLOCKS = Problem.of(PuzzleFile.load("clocks"));
  private static final Problem LIGHTS = Problem.of(PuzzleFile.load("lights-out-4x4"));
  private static final AtomicInteger CALLS = new AtomicInteger();

  @TempDir Path folder;

  /** A right solver, except for what it says of one state. */
  private static SolverSpec planted(long state, String says) {
    return planted(asked -> asked == state, says);
  }

  private interface States extends LongPredicate, Serializable {}

  private static SolverSpec planted(States states, String says) {
    return new BuiltInSolver(
        "planted",
        problem -> {
          Solver right = BuiltIn.ENUMERATION.solver(problem);
          return (asked, answer) -> {
            switch (states.test(asked) ? says : "right") {
              case "right" -> right.solve(asked, answer);
              case "throw" -> throw new IllegalStateException("planted");
              case "no memory" -> throw new OutOfMemoryError("planted");
              case "time out" -> answer.setFault(MismatchKind.TIMED_OUT, null);
              case "impossible" -> answer.setImpossible();
              default ->
                  Stream.of(says.split(" "))
                      .forEach(move -> answer.add(Integer.parseInt(move) - 1, 1));
            }
          };
        });
  }

  private Report audit(
      Problem problem, SolverSpec solver, DistanceMethod referee, AuditScope scope, String master)
      throws Exception {
    return audit(report(), problem, solver, referee, scope, master);
  }

  static Report audit(
      Path report,
      Problem problem,
      SolverSpec solver,
      DistanceMethod referee,
      AuditScope scope,
      String master)
      throws Exception {
    SharedSpark.useMaster(master);
    Application application = Application.current();
    try (Cluster cluster =
        new Cluster(
            application,
            application.configure(Map.of()),
            new Interruption(),
            SharedSpark.quietProgress())) {
      return new Audit(
              new AuditOptions(new StateSpace(problem), referee, scope),
              new Commands("run", problem, List.of(), ProgramSettings.DEFAULT, List.of()),
              new Destination(report.toString(), true, false, new TreeMap<>(), false, false),
              "this build",
              cluster)
          .run(List.of(solver), new RunOutput())
          .outcome();
    }
  }

  private Report audit(Problem problem, long state, String says) throws Exception {
    return audit(
        problem, planted(state, says), DistanceMethod.Standard.BFS, EVERY_STATE, "local[2]");
  }

  private Path report() {
    return folder.resolve("report");
  }

  @ParameterizedTest
  @CsvSource({
    "throw, crashed",
    "4 5 8 10, malformed",
    "impossible, missed_solution",
    "4 5 8 8, wrong_answer",
    "1 1 1 1 4 5 8 9, not_shortest",
    "4 5 9 8, not_lowest"
  })
  void aSolverThatIsWrongOnOneStateFailsOnThatStateAlone(String says, String kind)
      throws Exception {
    Report made = audit(CLOCKS, SAMPLE, says);
    assertThat(Cli.run("show", report()).assertStatus(1).out())
        .startsWith("FAILED  1 of 262,144 boards failed")
        .contains(
            "   9  9 12\n   6  6  6\n",
            kind.equals("not_lowest")
                ? "the right moves in the wrong order"
                : "on 1 of the 262,144 boards");
    assertThat(
            query(
                report(),
                "select state, dials, kind, bfs_distance, expected, actual from {mismatches}"))
        .containsExactly(
            SAMPLE
                + "|9 9 12 6 6 6 6 3 6|"
                + kind
                + "|4|4 5 8 9|"
                + (says.equals("throw") ? null : says));
    assertThat(
            query(report(), "select passed, complete, digest = '384fef53eb14612e' from {summary}"))
        .containsExactly("false|true|false");
    assertThat(report().resolve("cases/" + SAMPLE + ".in")).hasContent("9 9 12\n6 6 6\n6 3 6\n");
    assertThat(report().resolve("cases/" + SAMPLE + ".ans")).hasContent("4 5 8 9\n");
    assertThat(Report.read(HadoopFolder.named(report().toString(), new Configuration())))
        .as("all that any view is made from")
        .isEqualTo(made);
  }

  @Test
  void aShortestAnswerThatIsNotTheLowestPassesOnlyIfAnyWillDo() throws Exception {
    // Cells 2 3 5 8 9 12 14 15 together change nothing, so each half of them does the same.
    long state =
        IntStream.of(9, 12, 14, 15)
            .mapToLong(move -> LIGHTS.dialPuzzle().key(move - 1))
            .reduce(0, (a, b) -> a ^ b);
    audit(LIGHTS, state, "9 12 14 15");
    assertThat(query(report(), "select state, kind from {mismatches}"))
        .containsExactly(state + "|not_lowest");
    assertThat(
            audit(LIGHTS.with(LIGHTS.rules().with(Rules.Ties.ANY)), state, "9 12 14 15").summary())
        .extracting(Summary::passed, Summary::complete)
        .containsExactly(true, true);
  }

  @Test
  void movesForAnUnsolvableStateAreAWrongAnswer() throws Exception {
    audit(LIGHTS, 2, "1");
    assertThat(query(report(), "select state, kind, bfs_distance, expected from {mismatches}"))
        .containsExactly("2|wrong_answer|null|impossible");
  }

  @ParameterizedTest
  @CsvSource({"false, costly_failures|false", "true, null|true"})
  void twentyTimeOutsStopTheAuditUnlessItIsToKeepGoing(boolean keepGoing, String stopped)
      throws Exception {
    SolverSpec timesOut = planted(state -> state % 10 == 5, "time out");
    AuditScope scope =
        new AuditScope(3000, null, null, StopLimits.UNLIMITED, keepGoing, 2, false, false, 0);
    audit(LIGHTS, timesOut, DistanceMethod.Standard.BFS, scope, "local[2]");
    assertThat(
            query(
                report(),
                "select stop_reason, states_checked = 3000 from {summary} where mismatches >= 20"))
        .containsExactly(stopped);
  }

  @Test
  void aLargeAuditHasTheSameDiagnosisWhetherOneTaskCountsItOrMany() throws Exception {
    Problem large = Problem.of(PuzzleFile.load("lights-out-5x5"));
    SolverSpec givesUp = planted(state -> state % 256 == 255, "impossible");
    AuditScope scope =
        new AuditScope(1_100_000, null, null, StopLimits.UNLIMITED, false, null, false, false, 0);
    Report byOne = audit(large, givesUp, DistanceMethod.Standard.ALGEBRA, scope, "local[1]");
    Report byMany = audit(large, givesUp, DistanceMethod.Standard.ALGEBRA, scope, "local[2]");
    assertThat(byMany.summary().diagnosis())
        .contains("Every failing board has")
        // Only a part of the states was compared with the failures, so no count is stated.
        .doesNotContain("such boards")
        .isEqualTo(byOne.summary().diagnosis());
    assertThat(byMany.dials()).isEqualTo(byOne.dials());
    assertThat(byMany.dials().stream().mapToLong(DialRow::states).sum()).isEqualTo(25 * 1_100_000L);
  }

  @Test
  void noRecheckIsOfferedForMoreMismatchesThanItTakes() throws Exception {
    Problem large = Problem.of(PuzzleFile.load("lights-out-5x5"));
    AuditScope scope =
        new AuditScope(
            Recheck.MAX_STATES + 10, null, null, StopLimits.UNLIMITED, true, null, false, false, 0);
    Report report =
        audit(
            large,
            planted(any -> true, "time out"),
            DistanceMethod.Standard.ALGEBRA,
            scope,
            "local[2]");
    assertThat(report.summary().mismatches()).isGreaterThan(Recheck.MAX_STATES);
    assertThat(report.recheckCommand()).isEmpty();
  }

  @Test
  void runningOutOfMemoryIsNoVerdict() {
    assertThatThrownBy(() -> audit(LIGHTS, 40_000, "no memory"))
        .hasRootCauseInstanceOf(OutOfMemoryError.class);
    assertThat(report()).doesNotExist();
  }

  @Test
  void aMismatchSeenByAnAttemptThatThenFailsIsNotForgotten() throws Exception {
    CALLS.set(0);
    SolverSpec onceWrong =
        new BuiltInSolver(
            "flaky",
            problem -> {
              Solver right = BuiltIn.ENUMERATION.solver(problem);
              return (state, answer) -> {
                if (state == 5001 && CALLS.get() == 1) {
                  throw new OutOfMemoryError("planted");
                }
                if (state != 5000 || CALLS.incrementAndGet() > 1) {
                  right.solve(state, answer);
                }
              };
            });
    Summary summary =
        audit(LIGHTS, onceWrong, DistanceMethod.Standard.BFS, EVERY_STATE, "local[1,4]").summary();
    assertThat(CALLS).hasValue(2);
    assertThat(summary)
        .extracting(Summary::passed, Summary::complete, Summary::mismatches)
        .containsExactly(false, true, 1L);
    assertThat(query(report(), "select state, kind, detail from {mismatches}"))
        .containsExactly("5000|wrong_answer|it was answered right when its slice was run again");
  }

  private record OneWrongDistance() implements DistanceMethod {
    @Override
    public Distances find(Problem problem, LongConsumer progress) {
      Distances right = Bfs.search(problem, progress);
      byte[] table = new byte[1 << 18];
      IntStream.range(0, table.length)
          .forEach(state -> table[state] = (byte) (right.of(state) + (state == SAMPLE ? 1 : 0)));
      return new DistanceTable(problem.puzzle(), table);
    }

    @Override
    public long bytes(Puzzle puzzle, boolean driver) {
      return 0;
    }
  }

  @Test
  void aWrongDistanceEndsEvenASampleThatWouldNeverMeetItAndLeavesTheEarlierReport()
      throws Exception {
    Cli.run("run", "--output", report(), "--puzzle", "merlin").assertStatus(0);
    AuditScope sample =
        new AuditScope(11, null, null, StopLimits.UNLIMITED, false, null, false, false, 0);
    assertThatThrownBy(
            () ->
                audit(
                    CLOCKS,
                    BuiltInSolver.of(BuiltIn.ENUMERATION),
                    new OneWrongDistance(),
                    sample,
                    "local[2]"))
        .isInstanceOf(UnfinishedException.class)
        .hasMessageContaining("BFS distances");
    // The earlier report is whole, but is no verdict until the later audit is given up.
    Cli.run("show", report()).assertStatus(3);
    Scratch.delete(report().resolve(".clocks-audit-draft"));
    assertThat(Cli.run("show", report()).assertStatus(0).out()).contains("merlin");
    assertThat(folder.toFile().list()).containsExactly("report");
    assertThat(report().toFile().list()).noneMatch(name -> name.startsWith("."));
  }
}
