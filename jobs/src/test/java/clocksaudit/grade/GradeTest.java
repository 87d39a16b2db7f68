package clocksaudit.grade;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.AccidentProneClass;
import clocksaudit.Cli;
import clocksaudit.Gate;
import clocksaudit.Judges;
import clocksaudit.Tools;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.format.Format;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.referee.algebra.Algebra;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class GradeTest {
  private static final String ODD = "=HYPERLINK(\"x\",<b>&);+1.c";

  @TempDir static Path folder;
  private static Path sources;
  private static Path grades;
  private static Cli graded;

  private static List<String> sandbox() throws Exception {
    return Sandbox.works() ? List.of() : List.of("--no-sandbox");
  }

  @BeforeAll
  static void gradeAClass() throws Exception {
    sources = folder.resolve("class");
    grades = folder.resolve("grades");
    // The state that catches most, 100, is in no smallest set.
    Map<String, String> faults =
        Map.of(
            "a/main.c",
            "0",
            "b/main.c",
            "state == 100 || state == 200",
            "c/main.c",
            "state == 100 || state == 200",
            "d.c",
            "state == 100 || state == 300",
            "e.c",
            "state == 100 || state == 300",
            "f.c",
            "state == 200",
            ODD,
            "state == 300",
            "floods.c",
            "state % 20 == 0 && ({ while (1) puts(\"1 1 1 1 1 1 1 1\"); 0; })",
            "typo.c",
            "oops");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      Judges.write(sources.resolve(fault.getKey()), "LUOGU", fault.getValue());
    }
    Files.writeString(sources.resolve("notes.txt"), "");
    Files.createSymbolicLink(sources.resolve("link.c"), Path.of(Cli.ROW));
    graded =
        Cli.run(
                "grade",
                "--problem",
                "luogu-p2040",
                "--output",
                grades,
                sandbox(),
                sources,
                sources.resolve("d.c"))
            .assertStatus(1);
  }

  @Test
  void theTerminalHasALineForEachSolverAndShowRepeatsIt() {
    assertThat(graded.out())
        .startsWith("Of 9 solvers, 1 passed, 7 failed and 1 did not compile.")
        .containsPattern("a/main.c +PASSED +100% +all 512 +\\d+ ms")
        .containsPattern(
            "f.c +FAILED +99.8% +all 512 .*\n +Gives the wrong number of moves on 1 of the 512 boards. See tests/")
        .containsPattern("typo.c +NOT COMPILED\n(    .*\n)?    .*oops")
        .contains("1 file in no known language", "link.c: it is a link");
    assertThat(Cli.run("show", grades)).isEqualTo(new Cli(1, graded.out(), ""));
  }

  @Test
  void theTestsAreASmallestSetAndWereSeenToCatchEveryFailedSolver() throws Exception {
    assertThat(grades.resolve("tests").toFile().list())
        .containsExactlyInAnyOrder("01.in", "01.ans", "02.in", "02.ans");
    assertThat(grades.resolve("tests-oj/02.out"))
        .hasSameTextualContentAs(grades.resolve("tests/02.ans"));
    Format format = ProblemFile.load("luogu-p2040").format();
    assertThat(
            query(
                grades,
                "select input, len(split(catches, chr(10))), contains(catches, 'floods') from {catches}"))
        .containsExactlyInAnyOrder(
            format.input(new long[] {200}) + "|4|true", format.input(new long[] {300}) + "|4|true");
    assertThat(grades.resolve("tests/01.ans"))
        .hasContent(
            Cli.run("solve", "--problem", "luogu-p2040", grades.resolve("tests/01.in")).out());
  }

  @Test
  void otherProgramsReadTheCsvTheXmlAndTheJson() throws Exception {
    String csv = "read_csv('" + grades.resolve("grades.csv") + "')";
    assertThat(Files.readAllLines(grades.resolve("grades.csv")).get(0))
        .isEqualTo(
            "\uFEFFsolver,verdict,complete,states_checked,mismatches,slowest_ms,peak_memory_mib,diagnosis,report,student,solvable_percent,unsolvable_percent,entry_point,solvable_scored,unsolvable_scored");
    List<String> reports =
        query(grades, "select report from " + csv + " where solver like '%main.c'");
    assertThat(reports).hasSize(3).doesNotHaveDuplicates();
    assertThat(reports)
        .map(report -> Cli.run("show", grades.resolve(report)).status())
        .containsExactly(0, 1, 1);
    var xml =
        javax.xml.parsers.DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(grades.resolve("junit.xml").toFile());
    assertThat(
            List.of(
                xml.getElementsByTagName("testcase").getLength(),
                xml.getElementsByTagName("failure").getLength()))
        .containsExactly(9, 8);
    assertThat(
            xml.getElementsByTagName("testcase")
                .item(0)
                .getAttributes()
                .getNamedItem("name")
                .getNodeValue())
        .isEqualTo(sources.resolve(ODD).toString());
    var json = new ObjectMapper().readTree(Cli.run("show", "--json", grades).assertStatus(1).out());
    assertThat(json)
        .map(solver -> solver.get("passed").asBoolean())
        .containsOnlyOnce(true)
        .hasSize(9);
    assertThat(
            new ObjectMapper()
                .readTree(Cli.run("show", "--json", grades.resolve(reports.get(1))).out())
                .get("simplest_kind")
                .asText())
        .isEqualTo("wrong_count");
    assertThat(grades.resolve("report.html")).content().contains("&lt;b&gt;").doesNotContain("<b>");
  }

  @Test
  void aBudgetIsSharedAndASolverThatHangsFailsByItself() throws Exception {
    Path slow = folder.resolve("slow");
    Judges.write(slow.resolve("1-hangs.c"), "P1753", "({ while (1) {} 0; })");
    for (String name : List.of("2-right.c", "3-right.c")) {
      Judges.write(slow.resolve(name), "P1753", "({ int usleep(int); usleep(20000); })");
    }
    Path output = folder.resolve("budget");
    Cli.run(
            "grade",
            "--problem",
            "poj-1753",
            "--master",
            "local[2]",
            "--time-budget",
            2,
            "--time-limit",
            1,
            "--output",
            output,
            sandbox(),
            slow)
        .assertStatus(1);
    assertThat(query(output, "select verdict, complete, states_checked >= 18 from {grades}"))
        .containsExactly("failed|false|false", "passed|false|true", "passed|false|true");
  }

  @Test
  void casesThatFitInOneInputAreOneTest() throws Exception {
    Path many = folder.resolve("many");
    Judges.write(many.resolve("a.c"), "FLIPFIVE", "state == 100");
    Judges.write(many.resolve("b.c"), "FLIPFIVE", "number > 1 && state == 200");
    Path output = folder.resolve("packed");
    Cli.run("grade", "--problem", "kattis-flipfive", "--output", output, sandbox(), many)
        .assertStatus(1);
    assertThat(query(output, "select len(split(catches, chr(10))) from {catches}"))
        .containsExactly("2");
  }

  @Test
  void theOneStateThatTwoSolversShareIsFoundFarIntoTheAudit() throws Exception {
    Problem problem = ProblemFile.load("acwing-95");
    long shared =
        StateOrder.sampleOrder(new StateSpace(problem), Algebra.of(problem), 70_000).at(69_001);
    Path two = folder.resolve("two");
    for (int solver = 1; solver <= 2; solver++) {
      Judges.write(
          two.resolve(solver + ".c"),
          "ACWING",
          "state == %d || state %% 500 == %d".formatted(shared, solver));
    }
    Path output = folder.resolve("far");
    Cli.run(
            "grade",
            "--problem",
            "acwing-95",
            "--referee",
            "algebra",
            "--sample",
            70_000,
            "--output",
            output,
            sandbox(),
            two)
        .assertStatus(1);
    assertThat(query(output, "select input from {catches}"))
        .containsExactly(problem.format().input(new long[] {shared}));
  }

  @Test
  void noProgramsAccidentTouchesAnothersGrade() throws Exception {
    Tools.require("bwrap");
    Path output = folder.resolve("accidents");
    Cli.run("grade", "--output", output, AccidentProneClass.write(folder.resolve("prone")))
        .assertStatus(1);
    AccidentProneClass.assertGraded(output);
  }

  @Test
  void aSourceWhoseCompilerIsMissingIsNotGraded(@TempDir Path conf) throws Exception {
    Files.copy(Path.of("../conf/spark-defaults.conf"), conf.resolve("spark-defaults.conf"));
    Files.writeString(
        conf.resolve("languages.toml"),
        Files.readString(Path.of("../conf/languages.toml")).replace("\"fpc ", "\"no-fpc "));
    Path mixed = folder.resolve("mixed");
    Judges.write(mixed.resolve("a.c"), "LUOGU", "0");
    Files.writeString(mixed.resolve("b.pas"), "begin end.");
    System.setProperty("clocks-audit.conf", conf.toString());
    try {
      assertThat(
              Cli.run(
                      "grade",
                      "--problem",
                      "luogu-p2040",
                      "--output",
                      conf.resolve("out"),
                      sandbox(),
                      mixed)
                  .assertStatus(1)
                  .out())
          .startsWith("Of 2 solvers, 1 passed and 1 could not be graded.")
          .containsPattern("Not graded: Cannot find no-fpc. Install Free Pascal.*\n +b.pas");
    } finally {
      System.clearProperty("clocks-audit.conf");
    }
  }

  @Test
  void aClassThatIsInterruptedIsResumed() throws Exception {
    Path slow = folder.resolve("interrupted");
    Gate gate = new Gate(folder);
    for (int student = 0; student < 3; student++) {
      Judges.write(
          slow.resolve(student + ".c"),
          "LUOGU",
          "state == 77 ? " + gate.c() + " : state == 600 - 100 * " + student);
    }
    Path output = folder.resolve("resumed");
    List<String> args =
        Cli.words(
            "grade",
            "--problem",
            "luogu-p2040",
            "--output",
            output,
            "--no-sandbox",
            "--time-limit",
            600,
            slow);
    Cli stopped = Cli.interrupted(gate::isReached, args);
    gate.open();
    stopped.assertRefused(130, "stopped");
    assertThat(stopped.err()).contains(".c so far", "clocks-audit grade", "--resume");
    Cli.run(args, "--resume").assertStatus(1);
    assertThat(query(output, "select verdict, states_checked, mismatches from {grades}"))
        .containsExactly("passed|512|0", "failed|512|1", "failed|512|1");
  }
}
