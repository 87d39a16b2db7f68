package clocksaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Judges;
import clocksaudit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class CheckTest {
  @TempDir Path folder;

  private Cli check(Object... args) {
    return Cli.run(
        Cli.words("check", "--output", folder.resolve("report"), "--overwrite", List.of(args)));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void findsTheProblemOfARightSolutionAndOfABuggyOne() throws IOException {
    String problem = "poj-1753";
    for (String fault : List.of("0", "state == 0 || least == 2 || least == 5")) {
      Cli run = check("--sample", 60, Judges.write(folder.resolve("a.c"), "P1753", fault));
      assertThat(
              run.assertStatus(fault.equals("0") ? 0 : 1).out().lines().findFirst().orElseThrow())
          .endsWith("a.c looks like a solution to " + problem + ".");
      assertThat(run.out()).containsPattern("\n  clocks-audit .*--problem " + problem);
      assertThat(run.out()).contains("was a guess");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "0", "1", "2", "", "Impossible", "Hello, world"})
  void aProgramThatPrintsAConstantFitsNoProblem(String constant) throws IOException {
    Tools.require("cc");
    Cli run = check(write("a.c", "int main() { puts(\"%s\"); }".formatted(constant)));
    run.assertRefused(2, "Cannot tell which problem");
    assertThat(run.err())
        .contains(
            constant.isEmpty() ? "printed nothing" : "printed '" + constant + "'", "--problem");
    // An output that is like no problem's is no reason to offer one.
    assertThat(run.err().contains("To check it as "))
        .isEqualTo(run.err().contains("The nearest is"));
    assertThat(folder.resolve("report")).doesNotExist();
  }

  @Test
  void aProblemWhoseNumberIsInTheFileNameIsTriedFirst() throws IOException {
    Tools.require("cc");
    assertThat(check(write("my1379.c", "int main() {}")).assertStatus(2).err())
        .contains("To check it as luogu-p1379");
  }

  @Test
  void aProgramThatFitsTwoProblemsGetsACommandForEach() throws IOException {
    Path source = Judges.write(folder.resolve("a.c"), "USACO", "0");
    Files.writeString(
        source,
        Files.readString(source).replace("PROBLEM == USACO &&", "fopen(\"clocks.in\", \"r\") &&"));
    Cli run = check(source);
    run.assertRefused(2, "fits more than one problem");
    assertThat(run.err()).contains("--problem usaco-clocks " + source, "--puzzle clocks " + source);
  }

  @Test
  void aBareSourceIsCheckedAndStopsSoonAfterItsFirstFailure() throws Exception {
    Tools.require("c++");
    Path report = folder.resolve("report");
    Cli run =
        Cli.run("../examples/clocks.cpp", "--output", report, "--master", "local[2]")
            .assertStatus(1);
    assertThat(run.out())
        .contains("Crashes on the already solved board (segmentation fault).")
        .endsWith("name yours with --problem.\n")
        .hasLineCount(17);
    assertThat(DuckDb.query(report, "select stop_reason, simplest_cause from {summary}"))
        .containsExactly("first_failure|segmentation fault");
  }

  @Test
  void runSuggestsTheProblemOfABuggyProgram() throws IOException {
    Path source = Judges.write(folder.resolve("a.c"), "P1753", "least == 2");
    assertThat(
            Cli.run("run", "--output", folder.resolve("report"), source)
                .assertStatus(1)
                .unwrapped())
        .contains(
            "It looks like a solution to poj-1753",
            "clocks-audit run --problem poj-1753 " + source);
  }

  @Test
  void aProgramThatNamesAProblemsFileIsPointedToThatProblem() throws IOException {
    Path source = Judges.write(folder.resolve("a.c"), "USACO", "1");
    assertThat(Cli.run("run", "--output", folder.resolve("other"), source).assertStatus(1).out())
        .contains("--problem usaco-clocks");
    assertThat(check(source).assertStatus(2).err()).contains("--problem usaco-clocks " + source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      a.c   | kattis-safe  | 1 | int main() { puts("-1"); }            | It gave the same answer every time: '-1'.
      a.py  | kattis-safe  | 1 | print("answer 1")                     | It gave the same answer every time: 'answer 1'.
      a.c   | usaco-clocks | 1 | int main() {}                         | (it does not write clocks.out)
      a.py  | luogu-p2040  | 1 | print([][0])                          | Crashes on every board tried (IndexError).
      a.cpp | luogu-p2040  | 1 | int main() { throw 1L; }              | (long)
      a.py  | luogu-p2040  | 1 | print(raw_input())                    | Hint: It looks like Python 2
      a.py  | luogu-p2040  | 2 | print "1"                             | It looks like Python 2
      a.c   | luogu-p2040  | 2 | ~ ~                                   | it is empty
      a.cpp | luogu-p2040  | 1 | int f() {} int main() { for (;;); }   | can end without returning its value
      """)
  void saysWhatIsWrongInPlainWords(
      String file, String problem, int status, String text, String words) throws IOException {
    Tools.require(file.endsWith(".py") ? "python3" : "c++");
    Cli run =
        check(
                "--problem",
                problem,
                "--sample",
                40,
                "--time-limit",
                text.contains("for (;;)") ? 0.2 : 5,
                write(file, text))
            .assertStatus(status);
    assertThat((run.out() + run.err()).replace('\n', ' '))
        .contains(words)
        .doesNotContain("are right");
  }

  @Test
  void aMisspeltFileNameIsOfferedButNotAdopted() throws IOException {
    Path source = Judges.write(folder.resolve("a.c"), "USACO", "0");
    Files.writeString(source, Files.readString(source).replace("clocks.in", "clock.in"));
    assertThat(check(source).assertStatus(2).err())
        .contains(
            "Its answers look right if it reads clock.in and writes clocks.out.",
            "--reads clock.in");
  }

  @Test
  void movesWithoutSpacesAreNamed() throws IOException {
    Path source = Judges.write(folder.resolve("a.c"), "P1166", "0");
    Files.writeString(
        source, Files.readString(source).replace("\" %d\" : \"%d\"", "\"%d\" : \"%d\""));
    assertThat(check("--problem", "poj-1166", "--sample", 60, source).assertStatus(1).unwrapped())
        .contains("on every board tried that needs more than one move.", "lack the spaces");
  }

  @Test
  void helpAndMistakenNamesAreExplained() {
    assertThat(Cli.run("help").assertStatus(0).out()).startsWith("Audit the built-in solver");
    assertThat(Cli.run("help", "grade").assertStatus(0).out())
        .contains("clocks-audit grade [options]");
    Cli.run("rnu").assertRefused(2, "no command or file 'rnu'");
    Cli.run("run", "--puzzle", "usaco-clocks").assertRefused(2, "Use --problem usaco-clocks");
    Cli.run("run", "--output", "s3a://localhost/report").assertRefused(2, "spark-submit");
  }
}
