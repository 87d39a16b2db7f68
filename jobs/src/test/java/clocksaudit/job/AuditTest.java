package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
  @TempDir Path folder;

  @Test
  void theWholeAuditPassesAndAnotherEngineReadsItsReport() throws Exception {
    Path report = folder.resolve("a b/report");
    Cli run = Cli.run("run", "--output", report, "--solutions", "--slices", 5).assertStatus(0);
    assertThat(run.out())
        .startsWith("PASSED  All 262,144 states")
        .contains("30,276", report.toString());
    assertThat(
            query(
                report,
                "select format_version, puzzle, solver, passed, complete, states_total, states_checked, states_solvable, mismatches, min_length, max_length, mean_length, median_length, round(stddev_length ^ 2, 9) from {summary}"))
        .containsExactly(
            "1|clocks|enumeration|true|true|262144|262144|262144|0|0|27|13.5|13.5|11.25");
    assertThat(query(report, "select typeof(started_at), typeof(states_total) from {summary}"))
        .containsExactly("TIMESTAMP WITH TIME ZONE|BIGINT");
    assertThat(
            query(
                report,
                "select count(*), sum(length * bfs_states), bool_and(bfs_states = solver_states) from {lengths}"))
        .containsExactly("28|3538944|true");
    assertThat(query(report, "select count(*), sum(states) from {slices}"))
        .containsExactly("5|262144");
    assertThat(
            query(report, "select count(*), count(distinct state), sum(length) from {solutions}"))
        .containsExactly("262144|262144|3538944");
    assertThat(
            query(
                report,
                "select length, moves from {solutions} where state = 0 or dials = '9 9 12 6 6 6 6 3 6' order by state"))
        .containsExactly("0|", "4|4 5 8 9");
    assertThat(
            query(
                report,
                "select state, dials, kind, bfs_distance, expected, actual, detail from {mismatches}"))
        .isEmpty();
    assertThat(report.getParent().toFile().list()).containsExactly("report");
    assertThat(Cli.run("show", report)).isEqualTo(new Cli(0, run.out(), ""));
  }

  @ParameterizedTest
  @CsvSource({
    "enumeration, 1, local[1]",
    "enumeration, 97, local[3]",
    "brute-force, 6, local[2]",
    "deepening, 7, local[2]"
  })
  void theDigestIsTheSameForAnySolverSlicingAndMaster(String solver, int slices, String master)
      throws Exception {
    Path report = folder.resolve("report");
    Cli.run("run", "--output", report, "--solver", solver, "--slices", slices, "--master", master)
        .assertStatus(0);
    assertThat(query(report, "select digest, (select count(*) from {slices}) from {summary}"))
        .containsExactly("384fef53eb14612e|" + slices);
  }

  @Test
  void lightsOutTellsSolvableStatesFromUnsolvableOnes() throws Exception {
    Path report = folder.resolve("report");
    assertThat(
            Cli.run("run", "--output", report, "--puzzle", "lights-out-5x5").assertStatus(0).out())
        .contains("8,388,608 solvable, 25,165,824 unsolvable");
    assertThat(
            query(report, "select string_agg(solver_states, ' ' order by length) from {lengths}"))
        .containsExactly(
            "1 25 300 2300 12650 53130 176176 467104 982335 1596279 1935294 1684446 1004934 383670 82614 7350");
  }

  @Test
  void aPassOnASampleSaysSo() throws Exception {
    Path report = folder.resolve("report");
    assertThat(
            Cli.run(
                    "run",
                    "--output",
                    report,
                    "--puzzle",
                    "lights-out-4x4",
                    "--sample",
                    100,
                    "--solutions")
                .assertStatus(0)
                .out())
        .startsWith("PASSED (SAMPLE)  All 100 boards tried");
    assertThat(query(report, "select passed, complete, states_checked from {summary}"))
        .containsExactly("true|false|100");
    assertThat(
            query(
                report,
                "select count(distinct state), count(*) - count(moves) = (select 100 - states_solvable from {summary}) from {solutions}"))
        .containsExactly("100|true");
  }

  @Test
  void aSampleAsLargeAsThePuzzleIsAFullAuditAndAnySerializerServes() {
    assertThat(
            Cli.run(
                    "run",
                    "--output",
                    folder.resolve("report"),
                    "--puzzle",
                    "merlin",
                    "--sample",
                    9999,
                    "--conf",
                    "spark.serializer=org.apache.spark.serializer.JavaSerializer")
                .assertStatus(0)
                .out())
        .startsWith("PASSED  All 512 states");
  }

  @Test
  void aPuzzleOfNothingButEdgeStatesIsAudited() throws IOException {
    Path puzzle =
        Files.writeString(
            folder.resolve("one.toml"), "name='one'\nrows=1\ncolumns=1\nfaces=[0,1]\nmoves=['A']");
    assertThat(
            Cli.run("run", "--output", folder.resolve("report"), "--puzzle", puzzle)
                .assertStatus(0)
                .out())
        .startsWith("PASSED  All 2 states");
  }
}
