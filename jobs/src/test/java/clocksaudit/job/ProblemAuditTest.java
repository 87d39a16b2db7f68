package clocksaudit.job;

import static clocksaudit.DuckDb.findings;
import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Judges;
import clocksaudit.Tools;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.launch.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class ProblemAuditTest {
  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private Cli run(Object... args) {
    return Cli.run("run", "--output", report(), "--overwrite", Cli.words(args));
  }

  /** Runs a command that the report offers. Its quotes may hold spaces, but no quotes. */
  private Cli paste(String command) {
    List<String> words =
        Pattern.compile("'([^']*)'|\\S+")
            .matcher(command)
            .results()
            .map(word -> word.group(word.group(1) == null ? 0 : 1))
            .toList();
    assertThat(words).startsWith("clocks-audit", "run");
    return Cli.run("run", "--output", folder.resolve("pasted"), words.subList(2, words.size()));
  }

  @Test
  void aReportNamesThePlantedStateItsCaseAndItsRecheck() throws Exception {
    String name = "usaco-clocks";
    long planted = BundledProblemsTest.stateOfThreeMoves(ProblemFile.load(name));
    Path source =
        Judges.write(folder.resolve("my solution.c"), "USACO", "state == " + planted + "LL");
    run("--problem", name, "--referee", "algebra", "--sample", 200, source).assertStatus(1);
    assertThat(
            query(
                report(),
                "select problem, states_checked, mismatches, simplest_state, length(solver_sha256), sandboxed from {summary}"))
        .containsExactly(name + "|200|1|" + planted + "|64|" + Sandbox.works());
    Path input = report().resolve("cases/" + planted + ".in");
    assertThat(report().resolve("cases/" + planted + ".ans"))
        .hasContent(Cli.run("solve", "--problem", name, input).assertStatus(0).out());
    paste(query(report(), "select command from {simplest}").get(0)).assertStatus(1);
    assertThat(query(folder.resolve("pasted"), "select * from {mismatches}"))
        .isEqualTo(query(report(), "select * from {mismatches}"));
  }

  @Test
  void aRightSolutionHasTheDigestOfTheBuiltInSolverUnderEitherReferee() throws Exception {
    run("--problem", "kattis-flipfive").assertStatus(0);
    List<String> builtIn = DuckDb.findings(report());
    run(
            "--problem",
            "kattis-flipfive",
            "--referee",
            "algebra",
            Judges.write(folder.resolve("a.c"), "FLIPFIVE", "0"))
        .assertStatus(0);
    assertThat(DuckDb.findings(report())).isEqualTo(builtIn);
    assertThat(query(report(), "select referee, complete, options from {summary}"))
        .containsExactly("algebra|true|--problem kattis-flipfive --referee algebra");
  }

  @Test
  void aFullAuditVisitsOnlyTheStatesThatTheProblemAsks() throws Exception {
    String text =
        Files.readString(Path.of("../conf/problems/algospot-clocksync.toml"))
            .replaceFirst("\n\\[puzzle", "skip = ['unsolvable']\n[puzzle");
    run("--problem", Files.writeString(folder.resolve("p.toml"), text)).assertStatus(0);
    assertThat(
            query(
                report(),
                "select complete, states_total, states_solvable, mean_length from {summary}"))
        .containsExactly("true|1048576|1048576|15.0");
  }

  @Test
  void aFaultThatNeedsAnEarlierCaseIsStoredWithJustThatCaseAndIsTheSameAnywhere() throws Exception {
    Path source =
        Judges.write(
            folder.resolve("a.c"),
            "FLIPFIVE",
            "({ static int dirty; int was = dirty; dirty |= state % 50 == 7; was && state % 20 == 3; })");
    assertThat(
            run("--problem", "kattis-flipfive", "--master", "local[1]", source)
                .assertStatus(1)
                .unwrapped())
        .contains("and wrong when they come after others");
    List<String> findings = DuckDb.findings(report());
    assertThat(query(report(), "select distinct len(split(states, ' ')), detail from {simplest}"))
        .containsExactly(
            "2|right when run alone, and fails only after 1 other state in the same process");
    String command = query(report(), "select command from {simplest} limit 1").get(0);
    assertThat(paste(command).assertStatus(1).out()).contains("is a recheck of");
    run("--problem", "kattis-flipfive", "--master", "local[3]", "--slices", 32, source)
        .assertStatus(1);
    assertThat(DuckDb.findings(report())).isEqualTo(findings);
    Cli.run(
            "run",
            "--output",
            folder.resolve("again"),
            "--problem",
            "kattis-flipfive",
            "--recheck",
            report(),
            source)
        .assertStatus(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      USACO | --sample 50                | a solution to usaco-clocks | --problem usaco-clocks --sample 50
      P1166 | --stop-after 1             | a solution to poj-1166     | --problem poj-1166 --stop-after 1
      P1166 | --notation steps --stream  | a solution to poj-1166     | --problem poj-1166
      P1753 | --puzzle lights-out-4x4    | a solution to poj-1753     | --problem poj-1753
      P1753 | --problem usaco-clocks     | a solution to poj-1753     | --problem poj-1753
      """)
  void offersTheCommandThatPassedATrial(String macro, String options, String change, String offered)
      throws Exception {
    Path source = Judges.write(folder.resolve("a.c"), macro, "0");
    List<String> limit = options.contains("--stream") ? List.of("--sample", "50") : List.of();
    assertThat(run(List.of(options.split(" ")), limit, source).assertStatus(1).unwrapped())
        .contains(
            change,
            "\n  clocks-audit run "
                + offered
                + (limit.isEmpty() ? "" : " --sample 50")
                + " "
                + source
                + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      sh "$0"; exit 10                     | it must also end with exit status 0
      printf 'Dials: '; sh "$0"            | it prints 'Dials:' before each
      sh "$0"; echo Done                   | it prints 'Done' after each
      ~sh "$0" | sed 's/.*/& &/'~          | Gives wrong moves on every board tried that needs at least one move
      sh "$0"; printf '\\0'                | NUL bytes
      ~sh "$0" | iconv -t UTF-16~          | written in UTF-16
      sh "$0" > result.txt                 | --writes result.txt
      ~sh "$0" | rev~                      | --any-shortest
      """)
  void namesTheCauseFromWhatItSaw(String script, String cause) {
    Cli run =
        run(
            "--puzzle",
            Cli.ROW,
            "--sample",
            12,
            "--time-limit",
            30,
            "--",
            "sh",
            "-c",
            script,
            Cli.ROW_SOLVER);
    assertThat(run.assertStatus(1).unwrapped()).contains(cause);
    assertThat(run.out().contains("To audit it that way"))
        .as("offers a command")
        .isEqualTo(cause.startsWith("--"));
  }

  @Test
  void aHostThatDiffersFromNewProcessesIsDroppedForTheWholeAudit() throws Exception {
    Tools.require("python3");
    String text =
        """
        import sys
        steps = [int(word) for word in input().split()]
        if sys._getframe().f_back is None or steps[0] == 0:
            print(*[d + 1 for d in range(6) for _ in range(-steps[d] % 3)])
        """;
    Cli run =
        run("--puzzle", Cli.ROW, "--sample", 40, Files.writeString(folder.resolve("a.py"), text))
            .assertStatus(0);
    assertThat(run.err()).contains("Every run will be a new process");
    assertThat(
            query(
                report(),
                "select states_checked, (select count(*) from {mismatches}) from {summary}"))
        .containsExactly("40|0");
  }

  @Test
  void aSourceThatDoesNotCompileGetsTheCompilersWords() throws Exception {
    Path source = Judges.write(folder.resolve("a.c"), "USACO", "oops");
    Cli run = run(source);
    run.assertRefused(2, "Cannot audit", "does not compile");
    assertThat(run.err()).contains("oops");
    assertThat(report()).doesNotExist();
  }

  @Test
  void aSpaceAfterTheLastMoveFailsAsItDoesAtUsaco() throws Exception {
    Path source = Judges.write(folder.resolve("a.c"), "USACO", "0");
    Files.writeString(source, Files.readString(source).replace("puts(\"\")", "puts(\" \")"));
    assertThat(run("--problem", "usaco-clocks", source).assertStatus(1).unwrapped())
        .contains("malformed", "(line 1 ends in a space)", "right, apart from their white space")
        .doesNotContain("drop --problem");
  }
}
