package clocksaudit.grade;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(600)
class HarnessTest {
  private static final Path EXAMPLES = Path.of("../examples/assignments");
  private static final String PYTHON_MAIN =
      """
      from solution import turns
      print(*[dial + 1 for dial, step in enumerate(input().split()) for _ in range(turns(int(step)))])
      """;
  private static final String PYTHON_TURNS = "def turns(step): return -step % 3\n";
  private static final String C_MAIN =
      """
      #include <stdio.h>
      TURNS
      int main(void) {
        for (int dial = 1, step; scanf("%d", &step) == 1; dial++)
          for (int i = turns(step); i > 0; i--) printf("%d ", dial);
      }
      """;
  private static final String C_TURNS = "int turns(int step) { return (3 - step) % 3; }\n";

  @TempDir Path folder;

  @BeforeEach
  void needsTools() {
    List.of("bwrap", "cc", "c++", "python3").forEach(Tools::require);
  }

  private Path put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Cli audit(String command, Object... args) {
    return Cli.run(
        Cli.words(
            command,
            "--puzzle",
            Cli.ROW,
            "--sample",
            20,
            "--harness",
            folder.resolve("kit"),
            "--output",
            folder.resolve("out"),
            "--overwrite",
            List.of(args)));
  }

  private List<String> grades(String columns) throws SQLException {
    return DuckDb.query(folder.resolve("out"), "select " + columns + " from {grades}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"function", "classes", "script"})
  void eachExampleHasARightAndAWrongSolution(String name) throws Exception {
    FileUtils.copyDirectory(EXAMPLES.resolve(name).toFile(), folder.toFile());
    if (name.equals("classes")) {
      assertThat(new ProcessBuilder("sh", folder + "/build-library").start().waitFor()).isZero();
    }
    Cli.run(
            "grade",
            "--problem",
            folder.resolve("homework.toml"),
            "--harness",
            folder.resolve("kit"),
            "--students",
            "--sample",
            140,
            "--keep-going",
            "--output",
            folder.resolve("out"),
            folder.resolve("students"))
        .assertStatus(1);
    assertThat(grades("verdict, solvable_percent = 100, entry_point"))
        .containsExactly(
            "passed|true|" + (name.equals("classes") ? null : "right.py"),
            "failed|false|" + (name.equals("classes") ? null : "wrong.py"));
    if (name.equals("classes")) {
      assertThat(folder.resolve("out/report.html")).content().contains(">Board.java, Solver.java<");
      Files.copy(folder.resolve("students/right/Solver.java"), folder.resolve("kit/Solver.java"));
      audit("grade", "--students", folder.resolve("students"))
          .assertRefused(2, "own version of 'Solver.java'", "--given Solver.java");
    }
  }

  @Test
  void theHarnessCallsEachStudentsCodeWhateverItsFileIsCalled() throws Exception {
    put("kit/main.py", PYTHON_MAIN);
    put("kit/driver.c", C_MAIN.replace("TURNS", "int turns(int);"));
    put(
        "kit/driver.cpp",
        C_MAIN.replace("TURNS", "#define main own_main\n#include \"solution.cpp\"\n#undef main"));
    put(
        "kit/Main.java",
        """
        public class Main {
          public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            for (int dial = 1; dial <= 6; dial++) System.out.print((dial + " ").repeat(Dial.turns(in.nextInt())));
          }
        }
        """);
    String dial =
        "class Dial { static int turns(int step) { return (3 - step) % 3; } public static void main(String[] a) {} }";
    put("class/c/src/a.c", "int minus(int);\nint turns(int step) { return minus(step) % 3; }");
    put("class/c/src/b.c", "int minus(int step) { return 3 - step; }");
    put("class/cpp/my work.cpp", C_TURNS + "int main() { return 1; }");
    put("class/java/src/hw.java", dial);
    put("class/java/src/Main.java", "public class Main { oops }");
    put("class/java-package/Dial.java", "package mine; " + dial);
    put("class/java-typo/Dial.java", dial.replace("int turns", "List<Integer> turns"));
    put("class/python-ast/ast.py", "import dataclasses\n" + PYTHON_TURNS);
    put("class/python-starter/main.py", "def turns(step): return step");
    put("class/python-starter/sample.py", PYTHON_TURNS);
    put("class/python-task/task1/warmup.py", "pass");
    put("class/python-task/task2/util.py", PYTHON_TURNS);
    put("class/python-task/task2/Solution.py", "from util import turns");
    put("class/mixed/a.py", PYTHON_TURNS);
    put("class/mixed/a.c", C_TURNS);
    put("class/python-kit/main.py", PYTHON_MAIN);
    put("class/python-kit/hw.py", PYTHON_TURNS);
    put("class/python-kit/test_hw.py", "import hw");
    put(
        "class/python-main/deep/main.py",
        PYTHON_TURNS + "if __name__ == '__main__': print('mine')");
    put("class/python-misnamed/hw.py", PYTHON_TURNS.replace("turns", "solve"));
    Cli graded = audit("grade", "--students", folder.resolve("class")).assertStatus(1);

    assertThat(grades("student, verdict"))
        .containsExactly(
            "c|passed",
            "cpp|passed",
            "java|passed",
            "java-package|not_compiled",
            "java-typo|not_compiled",
            "mixed|not_graded",
            "python-ast|passed",
            "python-kit|passed",
            "python-main|passed",
            "python-misnamed|failed",
            "python-starter|not_graded",
            "python-task|passed");
    assertThat(graded.unwrapped())
        .contains(
            "ImportError", "Dial.java: error: it is in the package mine", "Dial.java:1: error")
        .doesNotContain("may be at fault", "Main.java:");
  }

  @Test
  void aClassWithStarterFilesTakesTwoCommandsAndTheFirstPrintsTheSecond() throws Exception {
    put("kit/main.py", PYTHON_MAIN);
    for (String student : List.of("ann", "ben", "cy")) {
      put("class/" + student + "/sample.py", PYTHON_TURNS);
    }
    put("class/ann/main.py", PYTHON_TURNS + "# mine");
    put("class/ben/main.py", "def turns(step): return step");
    put("class/cy/main.py", "from util import turns\nSIZE = 3");
    put("class/cy/util.py", "import main\ndef turns(step): return -step % main.SIZE");
    Cli first = audit("grade", "--students", folder.resolve("class")).assertStatus(1);
    assertThat(first.out())
        .containsOnlyOnce("Not graded: It is not clear which file is the solution.")
        .contains("    cy: It has 'main.py', 'sample.py' and 'util.py'.")
        .isEqualTo(Cli.run("show", folder.resolve("out")).out());
    assertThat(folder.resolve("out/report.html")).content().contains("<title>NOT ALL GRADED");
    String second = first.out().replaceFirst("(?s).*\n  clocks-audit ([^\n]*).*", "$1");
    Cli.run(List.of(second.split(" "))).assertStatus(1);
    assertThat(grades("student, verdict, entry_point"))
        .containsExactly("ann|passed|main.py", "ben|failed|main.py", "cy|passed|main.py");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "function | sys.exit(0)                                        | 1 | It calls sys.exit",
        "script   | sys.stdout.reconfigure(line_buffering=True)        | 0 | PASSED",
        "script   | sys.stdout = io.TextIOWrapper(sys.stdout.buffer)   | 0 | PASSED"
      })
  void theExampleHarnessesCopeWithWhatStudentsDo(String name, String line, int status, String said)
      throws Exception {
    Path example = EXAMPLES.resolve(name);
    Path source =
        put(
            "mine.py",
            "import io, sys\n"
                + line
                + "\n"
                + Files.readString(example.resolve("students/right.py")));
    Cli run =
        Cli.run(
            "run",
            "--problem",
            example.resolve("homework.toml"),
            "--harness",
            example.resolve("kit"),
            "--sample",
            6,
            "--output",
            folder.resolve("out"),
            source);
    assertThat(run.assertStatus(status).out()).contains(said);
  }

  @Test
  void aHelperNamedSolutionIsNotReplacedByTheFileThatImportsIt() throws Exception {
    put("kit/main.py", PYTHON_MAIN);
    put("ann/driver.py", "from solution import turns");
    put("ann/solution.py", PYTHON_TURNS);
    audit("check", "--entry=driver.py", folder.resolve("ann")).assertRefused(2, "'solution'");
    put("ann/driver.py", PYTHON_TURNS);
    audit("check", "--entry=driver.py", folder.resolve("ann")).assertStatus(0);
  }

  @Test
  void aGivenFileReplacesAStudentsCopyAndTheRowSaysSo() throws Exception {
    put("kit/main.py", PYTHON_MAIN);
    put("kit/sizes.py", "SIZE = 3");
    put("class/ann/hw.py", "from sizes import SIZE\ndef turns(step): return -step % SIZE");
    put("class/ann/sizes.py", "SIZE = 4");
    audit("check", folder.resolve("class/ann")).assertRefused(2, "--given sizes.py");
    audit("grade", "--students", "--given=other.py", folder.resolve("class"))
        .assertRefused(2, "no file");
    audit("grade", "--students", "--given=sizes.py", folder.resolve("class")).assertStatus(0);
    assertThat(grades("diagnosis").get(0))
        .contains("The harness's own version replaced 'sizes.py'.");
  }

  @Test
  void aJavaHarnessMayLoadAClassByItsName() throws Exception {
    put(
        "kit/Main.java",
        """
        public class Main {
          public static void main(String[] args) throws Exception {
            var turns = Class.forName("Dial").getMethod("turns", int.class);
            java.util.Scanner in = new java.util.Scanner(System.in);
            for (int dial = 1; dial <= 6; dial++) System.out.print((dial + " ").repeat((int) turns.invoke(null, in.nextInt())));
          }
        }
        """);
    String dial =
        "public class Dial { public static int turns(int step) { return (3 - step) % 3; } }";
    put("class/right/Dial.java", dial);
    put("class/typo/Dial.java", dial + "oops");
    audit("grade", "--students", folder.resolve("class")).assertStatus(1);
    assertThat(grades("verdict")).containsExactly("passed", "not_compiled");
  }

  @Test
  void withoutStudentsEachSourceIsAProgramAndAFailureThatAllShareIsSaidFirst() throws Exception {
    put("kit/main.py", PYTHON_MAIN.replace("dial + 1", "dial"));
    for (String name : List.of("a", "b", "c")) {
      put("class/" + name + ".py", PYTHON_TURNS + (name.equals("a") ? "" : "# import a"));
    }
    assertThat(audit("grade", folder.resolve("class")).assertStatus(1).unwrapped())
        .startsWith(
            "3 of the 3 solvers fail in the same way, so the problem file or the harness may be at fault.");
    assertThat(Files.readString(folder.resolve("out/report.html"))).contains("may be at fault");
  }

  @Test
  void aHarnessWithNoEntryPointOnlyAddsItsFiles() throws Exception {
    put("kit/solution.py", PYTHON_TURNS);
    audit("check", put("mine.py", PYTHON_MAIN)).assertStatus(0);
  }

  @Test
  void theHashAndTheRecheckCommandCoverTheHarness() throws Exception {
    Path mine = put("mine.py", "def turns(step): return step");
    Set<String> hashes = new HashSet<>();
    for (String comment : List.of("# one", "# two")) {
      put("kit/main.py", PYTHON_MAIN + comment);
      audit("run", mine).assertStatus(1);
      hashes.addAll(DuckDb.query(folder.resolve("out"), "select solver_sha256 from {summary}"));
    }
    assertThat(hashes).hasSize(2);
    assertThat(DuckDb.query(folder.resolve("out"), "select command from {simplest}").get(0))
        .contains("--harness " + folder.resolve("kit"));
  }

  @Test
  void aBadHarnessIsRefusedBeforeAnyWork() throws Exception {
    Path mine = put("mine.py", PYTHON_TURNS);
    audit("grade", mine).assertRefused(2, "no file or folder", "kit");
    put("kit/main.py", PYTHON_MAIN);

    put("kit/a.c", C_MAIN.replace("TURNS", "#include \"solution.c\"\nint turns(int);"));
    put("kit/reference.c", C_TURNS);
    audit("grade", mine).assertRefused(2, "without any student's files");
    put("kit/b.c", C_MAIN);
    audit("check", mine).assertRefused(2, "two entry points", "'a.c' and 'b.c'");
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
