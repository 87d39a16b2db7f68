package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.Drafts;
import clocksaudit.DuckDb;
import clocksaudit.Judges;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import clocksaudit.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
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

  @Test
  void aTimeBudgetPublishesASample() throws Exception {
    Cli run = run("--time-budget", "2s", Cli.row("sleep 0.05")).assertStatus(0);
    assertThat(run.out()).startsWith("PASSED (SAMPLE)  ").contains("the time budget ran out");
    assertThat(
            query(
                report(),
                "select complete, stop_reason, states_checked between 8 and 728 from {summary}"))
        .containsExactly("false|time_budget|true");
  }

  @Test
  void aRunThatHangsWhenTheBudgetEndsIsSeenThrough() throws Exception {
    Path source =
        Judges.write(folder.resolve("a.c"), "FLIPFIVE", "state == 165 && ({ for (;;); 0; })");
    run("--problem", "kattis-flipfive", "--time-budget", 2, "--time-limit", 2, source)
        .assertStatus(1);
    assertThat(query(report(), "select state, kind from {mismatches}"))
        .containsExactly("165|timed_out");
  }

  @Test
  void aResumedAuditHasWhatIsLeftOfItsBudgetOnAnyNumberOfCores() throws Exception {
    Path log = folder.resolve("log");
    List<String> rest =
        Cli.words(
            "--resume",
            "--time-budget",
            8,
            "--slices",
            700,
            Cli.row("echo >> '" + log + "'; sleep 0.5"));
    Cli.interrupted(
            () -> !entries().isEmpty(), "run", "--output", report(), "--master", "local[16]", rest)
        .assertRefused(130, "stopped");
    Files.delete(log);
    Cli resumed =
        run("--master", "local[1]", "--conf", "spark.default.parallelism=200", rest)
            .assertStatus(0);
    assertThat(resumed.out()).contains("the time budget ran out");
    assertThat(Files.size(log))
        .as("states judged in the six seconds or less that were left")
        .isBetween(1L, 13L);
  }

  @Test
  void anInterruptOfTheDriversThreadKeepsTheWork() throws Exception {
    Thread driver = new Thread(() -> run(Cli.row("sleep 0.05")));
    driver.start();
    while (entries().isEmpty() && driver.isAlive()) {
      Thread.sleep(20);
    }
    driver.interrupt();
    driver.join();
    run(Cli.row("sleep 0.05")).assertRefused(2, "unfinished audit");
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
  void twentyTimeOutsStopTheAuditUnlessItIsToKeepGoing() throws Exception {
    List<String> hangs =
        Cli.words(
            "--overwrite",
            "--time-limit",
            0.1,
            "--stream",
            Cli.row("case $state in '1 1'*) sleep 600 ;; esac"));
    assertThat(run(hangs).assertStatus(1).out())
        .contains("too many states ran out of time or memory");
    assertThat(query(report(), "select complete, stop_reason, mismatches >= 20 from {summary}"))
        .containsExactly("false|costly_failures|true");
    run(
            "--overwrite",
            "--keep-going",
            "--time-limit",
            0.1,
            Cli.row("case $state in '1 1 1'*) sleep 600 ;; esac"))
        .assertStatus(1);
    assertThat(query(report(), "select stop_reason, complete, kinds from {summary}"))
        .containsExactly("null|true|27 timed_out");
  }

  @Test
  void aRecheckJudgesWhatFailedAndSaysSo() throws Exception {
    Path first = folder.resolve("first");
    Cli.run("run", "--output", first, "--stream", Cli.row("case $state in *'1 2') state= ;; esac"))
        .assertStatus(1);
    assertThat(run("--recheck", first, Cli.row("")).assertStatus(0).out())
        .startsWith(
            "PASSED (SAMPLE)  The edge states and those that failed before, 89 of 729 states, were answered correctly. The others were not tried.");
    assertThat(run("--overwrite", "--recheck", first, Cli.row(FAULT)).assertStatus(1).out())
        .startsWith("FAILED  81 mismatches in a recheck of 89");
    run("--overwrite", "--recheck", first, "--", "true").assertRefused(2, "another puzzle, 'row'");
    Path problem =
        Files.writeString(folder.resolve("p.toml"), "name = 'p'\npuzzle = '" + Cli.ROW + "'");
    run("--overwrite", "--recheck", first, "--problem", problem, "--", "true")
        .assertRefused(2, "another problem");
    assertThat(
            run("--overwrite", "--recheck", "src/test/reports/version-1", Cli.row(""))
                .assertStatus(0)
                .out())
        .contains("before, 11 of 729 states");
  }

  @Test
  void ctrlCKeepsTheWorkAndResumingDoesOnlyWhatIsLeftOrTorn() throws Exception {
    Path log = folder.resolve("log");
    Path slow = Files.createFile(folder.resolve("slow"));
    String code = "echo >> '%s'; [ -e '%s' ] && sleep 0.04; ".formatted(log, slow) + FAULT;
    Cli stopped =
        Cli.interrupted(
            () -> entries().size() >= 2,
            "run",
            "--output",
            report(),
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
                    Cli.words(Cli.ROW, "--solutions", "--slices", 40, "--output", report()))
                + " --resume -- sh ");
    assertThat(report()).doesNotExist();

    run("--solutions", Cli.row(code))
        .assertRefused(2, "unfinished audit", "--resume", "--overwrite");
    run("--resume", Cli.row(code)).assertRefused(2, "because --solutions changed");
    run("--resume", "--solutions", Cli.row(code + " "))
        .assertRefused(2, "because the solver changed");
    run("--resume", "--solutions", "--", "sh", Cli.ROW_SOLVER, code)
        .assertRefused(2, "because the puzzle changed");

    Path torn = entries().get(0);
    Files.write(torn, Arrays.copyOf(Files.readAllBytes(torn), (int) Files.size(torn) - 1));
    long[] saved = {0};
    new Journal(Folder.named(torn.getParent().getParent().toString(), new Configuration()), true)
        .load(result -> saved[0] += result.tally().states());
    assertThat(saved[0]).isPositive();
    Files.delete(slow);
    Files.delete(log);
    run("--resume", "--solutions", "--master", "local[3]", Cli.row(code)).assertStatus(1);
    assertThat(Files.size(log)).isEqualTo(729 - saved[0]);
    assertThat(
            query(
                report(),
                "select count(*), count(distinct state), (select count(*) from {mismatches}) from {solutions}"))
        .containsExactly("729|729|81");
    List<String> resumed = DuckDb.findings(report());
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("report", "log");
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
    Path stuck = folder.resolve("stuck");
    String code =
        "case $state in '0 0 0 0 0 0') echo 1; exit ;; esac; touch '" + stuck + "'; sleep 600";
    Cli stopped =
        Cli.interrupted(
            () ->
                Files.exists(stuck)
                    && Files.getLastModifiedTime(stuck)
                        .toInstant()
                        .isBefore(Instant.now().minusSeconds(3)),
            "run",
            "--output",
            report(),
            "--time-limit",
            600,
            Cli.row(code));
    assertThat(stopped.err())
        .startsWith("Mismatch at state 0 ")
        .contains("so far: 1 mismatch in 1 state");
    run("--time-limit", 600, Cli.row(code)).assertRefused(2, "unfinished audit");
  }

  @Test
  void theSameOptionsInOtherWordsResume() throws Exception {
    Cli.interrupted(
            () -> !entries().isEmpty(),
            "run",
            "--output",
            report(),
            "--time-budget",
            "60s",
            "--sample",
            120,
            Cli.row("sleep 0.1"))
        .assertRefused(130, "stopped");
    run("--resume", "--time-budget", "1m", "--sample", 120, "--time-limit", 5, Cli.row("sleep 0.1"))
        .assertStatus(0);
  }
}
