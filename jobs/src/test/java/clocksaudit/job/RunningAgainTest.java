package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.Gate;
import clocksaudit.Judges;
import clocksaudit.RowClass;
import clocksaudit.Tools;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.Destination;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.solvers.ProgramSettings;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What --resume and --overwrite do with each thing that an output can hold. */
@Timeout(300)
class RunningAgainTest {
  private static final String WRONG = "if (" + RowClass.PLANTED + ") return null;";
  private static final List<String> RETRY = List.of("--resume", "--overwrite");

  @TempDir Path folder;

  private Path report() {
    return folder.resolve("report");
  }

  private List<String> audit(String code, Object... options) throws IOException {
    return Cli.words(
        "run",
        "--puzzle=" + Cli.ROW,
        "--output=" + report(),
        "--time-limit=600",
        "--solver=mine.Row",
        "--classpath=" + RowClass.compile(folder, code),
        Cli.words(options));
  }

  private Cli merlin(Object... options) {
    return Cli.run("run", "--puzzle=merlin", "--output", report(), Cli.words(options));
  }

  /** Every file and folder of the report, with the time of its last change. */
  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.walk(report())) {
      return files.map(file -> file + " " + file.toFile().lastModified()).sorted().toList();
    }
  }

  private static void assertStored(Cli run) {
    assertThat(run.err()).contains("stored summary");
  }

  private static void assertAudited(Cli run) {
    assertThat(run.err()).doesNotContain("stored summary");
  }

  @Test
  void aFinishedAuditGivesItsStoredVerdictAndChangesNoFile() throws Exception {
    Cli first = Cli.run(audit(WRONG, RETRY)).assertStatus(1);
    List<String> files = files();
    for (List<String> options : List.of(RETRY, List.of("--resume"))) {
      Cli again = Cli.run(audit(WRONG, options)).assertStatus(1);
      assertStored(again);
      assertThat(again.out()).isEqualTo(first.out());
    }
    // None of these counts, and Spark is not started.
    List<String> others =
        List.of("--master=nonsense", "--conf=a=b", "--slices=3", "--json", "--exit-zero");
    assertStored(Cli.run(audit(WRONG, "--resume", others)).assertStatus(0));
    assertThat(files()).isEqualTo(files);
    Cli.run("show", report()).assertStatus(1);
  }

  @Test
  void anotherFinishedAuditIsNamedOrReplaced() throws Exception {
    Cli.run(audit("", "--label=commit=1")).assertStatus(0);
    List<String> files = files();
    Cli.run(audit(WRONG, "--label=commit=1", "--resume")).assertRefused(2, "the solver changed");
    Cli.run(audit("", "--label=commit=2", "--resume")).assertRefused(2, "--label changed");
    for (String option :
        List.of(
            "--sample=50",
            "--time-budget=1h",
            "--stop-after=1",
            "--keep-going",
            "--solutions",
            "--any-shortest",
            "--referee=algebra",
            "--recheck=" + report())) {
      Cli.run(audit("", "--label=commit=1", "--resume", option))
          .assertRefused(2, option.replaceFirst("=.*", ""), "changed", "--overwrite");
    }
    assertThat(files()).isEqualTo(files);
    assertAudited(Cli.run(audit(WRONG, "--label=commit=1", RETRY)).assertStatus(1));
  }

  @Test
  void aPuzzleFileIsKnownByItsContentAndNotByItsPath() throws Exception {
    Path moved = Files.copy(Path.of(Cli.ROW), folder.resolve("moved.toml"));
    Cli.run("run", "--output", report(), "--puzzle", Cli.ROW).assertStatus(0);
    List<String> again = Cli.words("run", "--output", report(), "--puzzle", moved, "--resume");
    assertStored(Cli.run(again).assertStatus(0));
    Files.writeString(moved, Files.readString(moved).replace("\"F\"", "\"EF\""));
    Cli.run(again).assertRefused(2, "the puzzle changed");
  }

  @Test
  void aReportOfAnotherReleaseOrADamagedOneIsAnotherAudit() throws Exception {
    FileUtils.copyDirectory(new File("src/test/reports/version-1"), report().toFile());
    merlin("--resume").assertRefused(2, "an earlier release");
    assertAudited(merlin(RETRY).assertStatus(0));
    Files.delete(report().resolve("lengths/part-00000.parquet"));
    merlin("--resume").assertRefused(2, "damaged");
    assertAudited(merlin(RETRY).assertStatus(0));
  }

  @Test
  void aFinishedAuditThatMoreThanItsInputsDecidedIsNeverTheSame() throws Exception {
    List<String> command = Cli.words("--sample=8", Cli.row(""));
    Cli.run("run", "--output", report(), command).assertStatus(0);
    Cli.run("run", "--output", report(), "--resume", command).assertRefused(2, "a command");
    assertAudited(Cli.run("run", "--output", report(), RETRY, command).assertStatus(0));

    String greedy =
        "if (%s) length = new long[Integer.MAX_VALUE].length;".formatted(RowClass.PLANTED);
    Cli.run(audit(greedy, RETRY, "--master=local[1]")).assertStatus(1);
    Cli.run(audit(greedy, "--resume")).assertRefused(2, "ran out of memory");
  }

  @Test
  void anUnfinishedAuditBesideAReportIsWhatTheOutputHolds() throws Exception {
    merlin().assertStatus(0);
    Gate gate = new Gate(folder);
    String waiting = gate.java() + WRONG;
    List<String> labelled = List.of("--label=note=it's mine", "--exit-zero", "--json");
    Cli stopped =
        Cli.interrupted(gate::isReached, audit(waiting, labelled, "--overwrite")).assertStatus(130);
    gate.open();
    assertThat(stopped.err())
        .contains("--label 'note=it'\\''s mine' --json --exit-zero", "--resume --overwrite");

    // It has saved no work, and still it hides the earlier verdict.
    Cli.run("show", report()).assertRefused(3, "no verdict", "unfinished");
    merlin().assertRefused(2, "unfinished audit");
    merlin("--resume").assertRefused(2, "unfinished audit", "the puzzle", "the solver");
    Cli.run("show", "--json", report()).assertRefused(3, "no verdict");

    Cli.run(audit(waiting, labelled, "--resume")).assertStatus(0);
    Cli.run("show", report()).assertStatus(1);
  }

  @Test
  void anotherUnfinishedAuditIsStartedAgainWithoutItsMismatches() throws Exception {
    Gate gate = new Gate(folder);
    String code = "if (faces[5] == 0) return null; " + gate.java();
    Cli.interrupted(gate::isReached, audit(code, RETRY)).assertStatus(130);
    gate.open();
    Cli.run("show", report()).assertRefused(2, "unfinished");
    Cli.run(audit("", RETRY)).assertStatus(0);
  }

  @Test
  void badInputLeavesTheEarlierVerdictButAnAuditThatCannotFinishHidesIt() throws Exception {
    merlin().assertStatus(0);
    merlin("--overwrite", "--master=nonsense").assertRefused(2, "--master");
    Cli.run("show", report()).assertStatus(0);
    merlin("--overwrite", "--exit-zero", "--master=spark://127.0.0.1:1")
        .assertRefused(3, "Cannot reach");
    Cli.run("show", report()).assertRefused(3, "no verdict");
  }

  @Test
  void aCommandIsNotResumedAfterAFileThatItLoadsHasChanged() throws Exception {
    Gate gate = new Gate(Files.createDirectory(folder.resolve("gate")));
    Path loaded = Files.writeString(folder.resolve("loaded.sh"), "");
    Path script = Files.copy(Path.of(Cli.ROW_SOLVER), folder.resolve("main.sh"));
    String code = "[ \"$state\" != '1 0 0 0 0 1' ] || " + gate.shell();
    List<String> run =
        Cli.words(
            "run",
            "--output",
            report(),
            "--resume",
            "--time-limit=600",
            "--puzzle",
            Cli.ROW,
            "--",
            "sh",
            script,
            code);
    Cli.interrupted(gate::isReached, run).assertStatus(130);
    gate.open();
    Files.writeString(loaded, "exit 1");
    Cli.run(run).assertRefused(2, "the solver changed");
    Files.writeString(loaded, "");
    Cli.run(run).assertStatus(0);
  }

  @Test
  void aCommandThatHidesItsFilesFromTheHashIsNotResumed() throws Exception {
    Gate gate = new Gate(folder);
    String code = "[ \"$state\" != '1 0 0 0 0 1' ] || " + gate.shell();
    List<String> run = Cli.words("run", "--output", report(), "--resume", "--time-limit=600");
    List<String> solver =
        List.of(
            "--puzzle",
            Cli.ROW,
            "--",
            "sh",
            "-c",
            Text.command(List.of("sh", Cli.ROW_SOLVER, code)));
    Cli stopped = Cli.interrupted(gate::isReached, run, solver).assertStatus(130);
    gate.open();
    assertThat(stopped.err()).doesNotContain("To go on from here");
    Cli.run(run, solver).assertRefused(2, "cannot check", "--overwrite");
  }

  @Test
  void workThatWasToBeThrownAwayIsNotOfferedForResuming() throws Exception {
    Gate gate = new Gate(folder);
    String code = "if (faces[5] == 0) return null; " + gate.java();
    Cli.interrupted(gate::isReached, audit(code)).assertStatus(130);
    gate.open();
    Cli run = Cli.run(audit(code, "--overwrite", "--master=spark://127.0.0.1:1"));
    assertThat(run.assertStatus(3).err()).doesNotContain("--resume");
  }

  @Test
  void aClassOfStudentsIsTheSameUntilAnyOfItsFilesChanges() throws Exception {
    Tools.require("bwrap");
    Path students = folder.resolve("students");
    Judges.write(students.resolve("ann.c"), "LUOGU", "0");
    Path ben = Files.writeString(students.resolve("ben.c"), "int main() { return missing(); }");
    List<String> grade =
        Cli.words(
            "grade",
            "--students",
            "--problem=luogu-p2040",
            "--sample=20",
            "--output",
            report(),
            "--label=week=1",
            "--resume",
            students);
    Cli first = Cli.run(grade).assertStatus(1);
    Cli again = Cli.run(grade, "--exit-zero").assertStatus(0);
    assertStored(again);
    assertThat(again.out()).isEqualTo(first.out());
    Path ann = report().resolve("solvers/01-ann-c");
    assertThat(query(ann, "select labels['week'] from {summary}")).containsExactly("1");

    Files.writeString(ben, "int main() { return missing(); } ");
    Cli.run(grade).assertRefused(2, "ben.c changed");
    Cli.run(grade, "--overwrite", "--master=spark://127.0.0.1:1").assertStatus(3);
    Cli.run("show", report()).assertRefused(3, "no verdict");
    Cli.run("show", ann).assertRefused(3, "no verdict");

    Files.writeString(students.resolve("cy.docx"), "");
    Cli.run(grade, "--overwrite").assertStatus(1);
    Cli.run(grade).assertRefused(2, "a row was not graded");
  }

  @Test
  void labelsAndTheApplicationAreStoredAndShown() throws Exception {
    Cli run = merlin("--label", "b=x=\u001by", "--label", "a=").assertStatus(0);
    assertThat(run.out()).contains("Label          a=\n", "b=x=\\x1by");
    assertThat(
            query(
                report(),
                "select typeof(labels), labels['b'], application_id like 'local-%' from {summary}"))
        .containsExactly("MAP(VARCHAR, VARCHAR)|x=\u001by|true");
    assertStored(merlin("--label", "a=", "--label", "b=x=\u001by", "--resume").assertStatus(0));
    assertThat(Cli.run("show", "--json", report()).out()).contains("\"labels\":{\"a\":\"\",");
    merlin("--overwrite").assertStatus(0);
    assertThat(query(report(), "select cardinality(labels) from {summary}")).containsExactly("0");
    merlin("--label", "commit").assertRefused(2, "KEY=VALUE");
    merlin("--label", "a=1", "--label", "a=2").assertRefused(2, "'a' twice");
  }

  /** An option that the list lacks would be missing from the offered commands, and not compared. */
  @ParameterizedTest
  @ValueSource(strings = {"check", "run", "grade"})
  void everyOptionIsInTheOneList(String command) {
    Problem problem = Problem.of(PuzzleFile.load("merlin"));
    AuditOptions options =
        new AuditOptions(
            new StateSpace(problem),
            DistanceMethod.Standard.BFS,
            new AuditScope(20, null, null, 1, false, null, false, false, 0));
    Set<String> known =
        new Commands(command, problem, List.of(), ProgramSettings.DEFAULT, List.of())
            .withAllOptions(
                options, null, new Destination("", false, false, new TreeMap<>(), false, false))
            .names();
    // These are Spark's settings, which are never printed, and the words that name the solvers.
    known.addAll(
        List.of("--master", "--conf", "--solver", "--classpath", "--students", "--layout"));
    // These name the problem, whose content is compared.
    known.addAll(List.of("--puzzle", "--puzzle-class", "--problem"));
    known.addAll(List.of("--help", "--version"));
    List<String> offered =
        Pattern.compile("(?m)^ {2,6}(?:-\\w, )?(--[\\w-]+)")
            .matcher(Cli.run(command, "--help").out())
            .results()
            .map(option -> option.group(1))
            .toList();
    assertThat(offered).hasSizeGreaterThan(25).isSubsetOf(known);
  }
}
