package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.Drafts;
import clocksaudit.DuckDb;
import clocksaudit.Gate;
import clocksaudit.Judges;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class LongAuditTest {
  private static final String FAULT = "case $state in *'1 2') echo 1; exit ;; esac; ";

  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private Cli run(Object... args) {
    return Cli.run("run", "--output", report(), Cli.words(args));
  }

  private List<Path> entries() {
    return Drafts.entries(report());
  }

  /** Has the solver wait on one state that is not an edge state. */
  private static String waitingAt(Gate gate) {
    return "[ \"$state\" != '1 0 0 0 0 1' ] || " + gate.shell() + "; ";
  }

  @Test
  void aTimeBudgetPublishesASample() throws Exception {
    // No machine judges 2^49 states in time, but a slow one needs longer for the edge states.
    Cli run;
    int seconds = 1;
    do {
      run = run("--overwrite", "--puzzle", "lights-out-7x7", "--time-budget", seconds);
      seconds *= 2;
    } while (run.err().contains("before even the edge states"));
    assertThat(run.assertStatus(0).out())
        .startsWith("PASSED (SAMPLE)  ")
        .contains("the time budget ran out");
    assertThat(query(report(), "select complete, stop_reason from {summary}"))
        .containsExactly("false|time_budget");
  }

  @Test
  void aRunThatHangsWhenTheBudgetEndsIsSeenThrough() throws Exception {
    Gate neverOpened = new Gate(folder);
    Path source =
        Judges.write(folder.resolve("a.c"), "FLIPFIVE", "state == 165 && " + neverOpened.c());
    Cli run = null;
    for (int seconds = 1; !neverOpened.isReached(); seconds *= 2) {
      run =
          run(
              "--overwrite",
              "--no-sandbox",
              "--problem",
              "kattis-flipfive",
              "--time-budget",
              seconds,
              "--time-limit",
              seconds,
              source);
    }
    run.assertStatus(1);
    assertThat(query(report(), "select state, kind from {mismatches}"))
        .containsExactly("165|timed_out");
  }

  @Test
  void aResumedAuditCountsTheTimeBeforeTheBreakAgainstItsNewBudget() throws Exception {
    Gate gate = new Gate(folder);
    Path log = folder.resolve("log");
    List<String> rest =
        Cli.words(
            "--resume", "--time-limit", 600, Cli.row("echo >> '" + log + "'; " + waitingAt(gate)));
    // Results are first saved after two seconds.
    Cli.interrupted(
            () -> gate.isReached() && !entries().isEmpty(),
            "run",
            "--output",
            report(),
            "--time-budget",
            "1h",
            rest)
        .assertRefused(130, "stopped");
    Files.delete(log);
    assertThat(run("--time-budget", 1, rest).assertStatus(0).out())
        .contains("the time budget ran out");
    assertThat(log).doesNotExist();
  }

  @Test
  void anInterruptOfTheDriversThreadKeepsTheWork() throws Exception {
    Gate gate = new Gate(folder);
    List<String> args = Cli.words("--time-limit", 600, Cli.row(waitingAt(gate)));
    Thread driver = new Thread(() -> run(args));
    driver.start();
    while (!gate.isReached() && driver.isAlive()) {
      Thread.sleep(20);
    }
    driver.interrupt();
    driver.join();
    run(args).assertRefused(2, "unfinished audit");
    run("--overwrite", "--master", "nonsense", Cli.row("")).assertRefused(2, "--master");
    assertThat(entries()).isNotEmpty();
  }

  @Test
  void aTimeBudgetThatEndsBeforeTheEdgeStatesGivesNoVerdict() {
    run("--time-budget", 1, "--master", "local[1]", Cli.row("sleep 0.7"))
        .assertRefused(3, "no verdict");
    assertThat(report()).doesNotExist();
  }

  @Test
  void theManualsComparisonOfTwoNightsCallsNoStateRightThatWasNotJudged() throws Exception {
    Path lastNight = folder.resolve("last-night");
    String fault = "case $state in *'1 2') state= ;; esac";
    Cli.run("run", "--output", lastNight, "--stream", Cli.row(fault)).assertStatus(1);
    String comparison =
        Files.readString(Path.of("../docs/report.md"))
            .replaceFirst("(?s).*### Comparing two nights.*?```sql\n(.*?);\n```.*", "$1")
            .replace("'last-night/", "'" + lastNight + "/")
            .replace("'tonight/", "'" + report() + "/");
    String tonight = "select distinct tonight from (" + comparison + ")";
    run("--sample", 8, "--stream", Cli.row("")).assertStatus(0);
    assertThat(query(report(), tonight)).containsExactly("unknown");
    run("--overwrite", "--stream", Cli.row("")).assertStatus(0);
    assertThat(query(report(), tonight)).containsExactly("right");
  }

  @Test
  void aRecheckJudgesWhatFailedAndSaysSo() throws Exception {
    Path first = folder.resolve("first");
    Cli.run("run", "--output", first, "--stream", Cli.row("case $state in *'1 2') state= ;; esac"))
        .assertStatus(1);
    assertThat(run("--recheck", first, Cli.row("")).assertStatus(0).out())
        .startsWith(
            "PASSED (SAMPLE)  The edge states and those that failed before, 89 boards in all, were answered correctly. The problem has 729.");
    assertThat(run("--overwrite", "--recheck", first, Cli.row(FAULT)).assertStatus(1).out())
        .startsWith("FAILED  81 of the 89 boards tried failed. That is a recheck");
    run("--overwrite", "--recheck", first, "--", "true").assertRefused(2, "another puzzle, 'row'");
    Path problem =
        Files.writeString(folder.resolve("p.toml"), "name = 'p'\npuzzle = '" + Cli.ROW + "'");
    run("--overwrite", "--recheck", first, "--problem", problem, "--", "true")
        .assertRefused(2, "another problem");
    assertThat(
            run("--overwrite", "--recheck", "src/test/reports/version-1", Cli.row(""))
                .assertStatus(0)
                .out())
        .contains("before, 11 boards in all");
  }

  @Test
  void ctrlCKeepsTheWorkAndResumingDoesOnlyWhatIsLeftOrTorn() throws Exception {
    Path log = folder.resolve("log");
    Gate first = new Gate(Files.createDirectory(folder.resolve("first")));
    Gate second = new Gate(Files.createDirectory(folder.resolve("second")));
    // The solver waits at the first gate until the edge states are saved, so there are two entries.
    String code =
        "echo >> '%s'; case $(wc -l < '%1$s') in 20) %s ;; 200) %s ;; esac; "
                .formatted(log, first.shell(), second.shell())
            + FAULT;
    Cli stopped =
        Cli.interrupted(
            () -> {
              if (!entries().isEmpty()) {
                first.open();
              }
              return second.isReached();
            },
            "run",
            "--output",
            report(),
            "--master",
            "local[1]",
            "--time-limit",
            600,
            "--solutions",
            "--slices",
            40,
            Cli.row(code));
    stopped.assertRefused(130, "stopped");
    assertThat(stopped.err())
        .containsPattern("so far: [1-9]\\d* mismatch")
        .contains(
            "  clocks-audit run --puzzle "
                + Text.command(
                    Cli.words(
                        Cli.ROW,
                        "--time-limit",
                        600,
                        "--solutions",
                        "--slices",
                        40,
                        "--output",
                        report()))
                + " --resume -- sh ");
    assertThat(report()).doesNotExist();

    run("--solutions", Cli.row(code))
        .assertRefused(2, "unfinished audit", "--resume", "--overwrite");
    List<String> resume = List.of("--resume", "--time-limit", "600");
    run(resume, Cli.row(code)).assertRefused(2, "because --solutions changed");
    run(resume, "--solutions", Cli.row(code + " ")).assertRefused(2, "because the solver changed");
    run(resume, "--solutions", "--", "sh", Cli.ROW_SOLVER, code)
        .assertRefused(2, "because the puzzle and the width of the board changed");

    Path torn = entries().get(0);
    Files.write(torn, Arrays.copyOf(Files.readAllBytes(torn), (int) Files.size(torn) - 1));
    long[] saved = {0};
    new Journal(
            HadoopFolder.named(torn.getParent().getParent().toString(), new Configuration()), true)
        .load(result -> saved[0] += result.tally().states());
    assertThat(saved[0]).isPositive();
    second.open();
    Files.delete(log);
    run(resume, "--solutions", "--master", "local[3]", Cli.row(code)).assertStatus(1);
    assertThat(Files.size(log)).isEqualTo(729 - saved[0]);
    assertThat(
            query(
                report(),
                "select count(*), count(distinct state), (select count(*) from {mismatches}) from {solutions}"))
        .containsExactly("729|729|81");
    List<String> resumed = DuckDb.findings(report());
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("report", "log", "first", "second");
    run("--overwrite", "--resume", Cli.row(code)).assertStatus(1);
    assertThat(DuckDb.findings(report())).isEqualTo(resumed);
  }

  @Test
  void ctrlCBeforeAnyRealWorkLeavesNothing() throws Exception {
    Cli.interrupted(
            () -> folder.toFile().list().length > 0,
            "run",
            "--output",
            folder.resolve("new/report"),
            Cli.row("sleep 600"))
        .assertRefused(130, "stopped");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailureShowsWhileItsSliceIsStillRunning() throws Exception {
    String code = "case $state in '0 0 0 0 0 0') echo 1; exit ;; esac; sleep 600";
    Cli stopped =
        Cli.interruptedAfter(
            "Mismatch",
            "run",
            "--output",
            report(),
            "--master",
            "local[1]",
            "--time-limit",
            600,
            Cli.row(code));
    assertThat(stopped.err()).contains("Mismatch at state 0 ", "so far: 1 mismatch in 1 state");
    run("--time-limit", 600, Cli.row(code)).assertRefused(2, "unfinished audit");
  }

  @Test
  void theSameOptionsInOtherWordsResumeWithoutTheTimeBudget() throws Exception {
    Gate gate = new Gate(folder);
    List<String> solver = Cli.words("--stream", Cli.row(waitingAt(gate)));
    Cli.interrupted(
            gate::isReached,
            "run",
            "--output",
            report(),
            "--time-budget",
            "1h",
            "--time-limit",
            600,
            solver)
        .assertRefused(130, "stopped");
    gate.open();
    assertThat(
            run("--resume", "--time-limit=600.0", "--notation=FACES", solver).assertStatus(0).out())
        .startsWith("PASSED  All 729");
  }
}
