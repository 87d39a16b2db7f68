package clocksaudit.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Chromium;
import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Grades downloads as course platforms and students make them. Every program is for the row puzzle.
 */
@Timeout(600)
class StudentsTest {
  private static final String PYTHON =
      """
      steps = [int(word) for word in input().split()]
      print(*[dial + 1 for dial in range(6) for _ in range(-steps[dial] % 3)])
      """;
  private static final String C_MAIN =
      """
      #include <stdio.h>
      #include "turns.h"
      int main(void) {
        for (int dial = 1, step; scanf("%d", &step) == 1; dial++)
          for (int i = turns(step); i > 0; i--) printf("%d ", dial);
      }
      """;
  private static final String C_TURNS =
      "#include \"turns.h\"\nint turns(int step) { return (3 - step) % 3; }\n";
  private static final String JAVA_MAIN =
      """
      package app;
      import app.model.Dial;
      public class App {
        public static void main(String[] args) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          for (int dial = 1; dial <= 6; dial++) System.out.print((dial + " ").repeat(Dial.turns(in.nextInt())));
        }
      }
      """;
  private static final String JAVA_DIAL =
      "package app.model;\npublic class Dial { public static int turns(int step) { return (3 - step) % 3; } }\n";
  private static final String PASCAL_MAIN =
      """
      uses Dials;
      var dial, step, i: integer;
      begin
        for dial := 1 to 6 do begin read(step); for i := 1 to Turns(step) do write(dial, ' ') end
      end.
      """;
  private static final String PASCAL_UNIT =
      """
      unit Dials;
      interface function Turns(step: integer): integer;
      implementation function Turns(step: integer): integer; begin Turns := (3 - step) mod 3 end;
      end.
      """;

  @TempDir Path folder;
  private final Map<String, byte[]> files = new TreeMap<>();

  @BeforeEach
  void needsTools() {
    List.of("bwrap", "cc", "c++", "python3", "fpc").forEach(Tools::require);
  }

  private void put(String name, String text) {
    files.put(name, text.getBytes(UTF_8));
  }

  private static byte[] zip(Map<String, byte[]> entries, Charset names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] zipOf(String name, byte[] content) throws IOException {
    return zip(Map.of(name, content), UTF_8);
  }

  private Path asZip() throws IOException {
    return Files.write(folder.resolve("download.zip"), zip(files, UTF_8));
  }

  private Path asFolder() throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve("download").resolve(file.getKey());
      Files.createDirectories(file.getKey().endsWith("/") ? path : path.getParent());
      if (!file.getKey().endsWith("/")) {
        Files.write(path, file.getValue());
      }
    }
    return folder.resolve("download");
  }

  private Cli audit(String command, Object... args) {
    return Cli.run(
        Cli.words(
            command,
            "--puzzle",
            Cli.ROW,
            "--sample",
            20,
            "--output",
            folder.resolve("out"),
            "--overwrite",
            List.of(args)));
  }

  private List<String> csv(String columns) throws SQLException {
    return DuckDb.query(
        folder,
        "select %s from read_csv('%s')".formatted(columns, folder.resolve("out/grades.csv")));
  }

  private String feedback(String student) throws IOException {
    return Files.readString(folder.resolve("out/feedback").resolve(student).resolve("report.html"));
  }

  @Test
  void aDownloadGivesEachStudentOneRowAndOnePageZippedOrNot() throws Exception {
    put("__MACOSX/c é_1_assignsubmission_file_/._main.c", "\0");
    put(".DS_Store", "");
    put("c é_1_assignsubmission_file_/src/my main.cpp", C_MAIN);
    put("c é_1_assignsubmission_file_/src/turns.cpp", C_TURNS);
    put("c é_1_assignsubmission_file_/include/turns.h", "int turns(int);");
    put(
        "c é_1_assignsubmission_file_/cmake-build-debug/CMakeFiles/3.27/CMakeCCompilerId.c",
        "int main() {}");
    put("docx/report.docx", "");
    put("empty/", "");
    put("java/project/src/module-info.java", "module app {}");
    put("java/project/src/app/package-info.java", "package app;");
    put("java/project/src/app/App.java", JAVA_MAIN);
    put("java/project/src/app/model/Dial.java", JAVA_DIAL);
    put("java/project/out/app/App.class", "stale");
    put("java/project/.idea/misc.xml", "");
    put("pascal/row.pas", PASCAL_MAIN);
    put("pascal/units/dials.pas", PASCAL_UNIT);
    put("text/row.py.txt", PYTHON);
    put("twice/row.py", PYTHON);
    put("twice/row (1).py", PYTHON);
    put("typo/main.c", C_MAIN);
    put("typo/turns.h", "int turns(int);");
    put("typo/turns.c", C_TURNS.replace("3 - step", "oops"));
    put(
        "wrong/it's mine.py",
        "import json\n" + PYTHON.replace("print(", "steps[0] == 2 and json.loads('')\nprint("));
    files.put(
        "作业 100%/作业.zip",
        zip(
            Map.of(
                "p/main.py",
                "import solution".getBytes(UTF_8),
                "p/solution.py",
                PYTHON.getBytes(UTF_8)),
            UTF_8));
    for (Path download : List.of(asZip(), asFolder())) {
      Cli graded = audit("grade", "--students", download).assertStatus(1);
      assertThat(csv("student, verdict"))
          .containsExactly(
              "c é_1_assignsubmission_file_|passed",
              "docx|not_graded",
              "empty|not_graded",
              "java|passed",
              "pascal|passed",
              "text|not_graded",
              "twice|not_graded",
              "typo|not_compiled",
              "wrong|failed",
              "作业 100%|passed");
      assertThat(graded.unwrapped())
          .contains(
              "Of 10 students",
              "docx: It has 'report.docx'",
              "It is empty.",
              "remove .txt",
              "'row (1).py' and 'row.py'");
      assertThat(Cli.run("show", folder.resolve("out")).out()).isEqualTo(graded.out());
      assertThat(feedback("typo")).contains("NOT COMPILED", "turns.c:2:");
      assertThat(feedback("wrong"))
          .contains("JSONDecodeError", "s mine.py", "decoder.py")
          .doesNotContain("solution.py");
      for (String student : csv("student")) {
        assertThat(feedback(student).replaceAll("(?s)<style>.*?</style>", ""))
            .doesNotContain(folder.toString(), "download", "/usr/", "/lib/", "../")
            .contains(student)
            .doesNotContain(student.equals("pascal") ? "twice" : "pascal");
      }
    }
    try (Chromium browser = new Chromium()) {
      assertThat(browser.open(folder.resolve("out/feedback/wrong")))
          .contains("FAILED", "Right answer");
      assertThat(
              folder
                  .resolve("out/feedback/wrong")
                  .resolve(browser.tab.getAttribute("article a", "href")))
          .exists();
    }
  }

  @Test
  void canvasFilesAreGroupedByStudentUnderTheirOriginalNames() throws Exception {
    put("submissions/first_11_501_main.c", C_MAIN);
    put("submissions/first_LATE_11_502_turns-1.h", "int turns(int);");
    put("submissions/first_11_503_turns.c", C_TURNS);
    put("submissions/first_12_504_row_2_3_final.py", PYTHON);
    put("submissions/second_13_505_row.py", PYTHON);
    put("submissions/second_13_506_row.py", "print()");
    files.put("submissions/third_14_507_work.zip", zipOf("row.py", PYTHON.getBytes(UTF_8)));
    audit("grade", "--students", "--layout=canvas", asZip()).assertStatus(1);
    assertThat(csv("student, verdict"))
        .containsExactly(
            "first_11|passed", "first_12|passed", "second_13|not_graded", "third_14|passed");
  }

  @Test
  void aZipPastTheLimitsCostsOnlyItsOwnRowAndNothingEscapes() throws Exception {
    byte[] right = PYTHON.getBytes(UTF_8);
    files.put("bomb.zip", zipOf("a.c", new byte[65 << 20]));
    files.put("deep.zip", zipOf("a.zip", zipOf("b.zip", zipOf("c.zip", zipOf("a.py", right)))));
    files.put(
        "many.zip",
        zip(
            IntStream.range(0, 10_001)
                .boxed()
                .collect(Collectors.toMap(i -> i + ".txt", i -> right)),
            UTF_8));
    put("torn.zip", "PK not a zip");
    files.put(
        "up.zip", zip(Map.of("../../escaped.py", right, folder + "/escaped.py", right), UTF_8));
    files.put(
        "very-long.zip",
        zip(Map.of("a.py", right, ("x".repeat(99) + "/").repeat(50) + "a.txt", right), UTF_8));
    Path download = asZip();
    audit("grade", "--students", download).assertStatus(1);
    assertThat(csv("student, verdict"))
        .containsExactly(
            "bomb.zip|not_graded",
            "deep.zip|not_graded",
            "many.zip|not_graded",
            "torn.zip|not_graded",
            "up.zip|passed",
            "very-long.zip|passed");
    assertThat(String.join(" ", csv("diagnosis")))
        .contains("64 MiB", "3 deep", "10,000 files", "cannot be unpacked");
    audit("grade", download).assertStatus(1);
    assertThat(csv("verdict"))
        .containsExactly(
            "passed", "passed", "not_graded", "not_graded", "not_graded", "not_graded");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("download.zip", "out");
  }

  @Test
  void aMoodleZipOfOneLateStudentIsOneRowWithItsScoresAndItsFile() throws Exception {
    put(
        "Late One_77_assignsubmission_file/row.py",
        PYTHON.replace("print(", "steps[5] == 2 and exit(1)\nprint("));
    put("Late One_77_assignsubmission_file/try_it.py", "print('trying it out')");
    put("Late One_77_assignsubmission_file/test_row.py", "import unittest");
    Cli graded =
        Cli.run(
                "grade",
                "--puzzle",
                Cli.ROW,
                "--sample",
                100,
                "--seed",
                31_415_926,
                "--students",
                "--keep-going",
                "--entry=ROW.py",
                "--output",
                folder.resolve("out"),
                asZip())
            .assertStatus(1);

    assertThat(
            csv(
                "student, solvable_percent between 50 and 85, unsolvable_percent, unsolvable_scored, entry_point"))
        .containsExactly("Late One_77|true|null|0|row.py");
    String percent = csv("solvable_percent").get(0).replace(".0", "") + "%";
    assertThat(graded.unwrapped()).contains("Layout         moodle", percent);
    assertThat(folder.resolve("out/feedback/Late One_77/report.html"))
        .content()
        .contains(
            "Its score is %s on %s solvable boards."
                .formatted(percent, csv("solvable_scored").get(0)))
        .doesNotContain("31415926", ">crashed<");
    assertThat(Files.readString(folder.resolve("out/report.html")))
        .contains(percent, ">row.py<", "moodle");
  }

  @Test
  void namesThatMayBeCanvasOrSeveralStudentsAreRefusedWithBothCommands() throws Exception {
    put("hw_3_20231001_a.py", PYTHON);
    put("hw_3_20231002_b.pdf", "");
    Path download = asZip();
    Cli refused = audit("grade", "--students", download);
    refused.assertRefused(2, "Canvas");
    assertThat(refused.err())
        .contains(
            "--sample 20 --students --layout canvas " + download, "--layout plain " + download);

    audit("grade", "--students", "--layout", "plain", download).assertStatus(1);
    assertThat(csv("verdict")).containsExactly("passed", "not_graded");
    audit("grade", "--students", "--layout", "moodle", download).assertRefused(2, "moodle");
  }

  @Test
  void theOnlyProgramOrTheOneNamedMainIsRunAndDoubtGivesNoVerdict() throws Exception {
    String guarded = "def main():\n" + PYTHON.indent(4) + "if __name__ == '__main__': main()\n";
    put("demo/Main.py", guarded);
    put("demo/empty.py", "");
    put("demo/try_it.py", "import Main\nprint('it works')");
    put("named-test/test.py", "from board import main\nmain()");
    put("named-test/board.py", "def main():\n" + PYTHON.indent(4));
    put("package.v2/hw.1/__init__.py", "");
    put("package.v2/hw.1/row.py", PYTHON);
    put("package/row/__init__.py", "");
    put("package/row/__main__.py", "from .board import main\nimport row.board\nmain()");
    put("package/row/board.py", "def main():\n" + PYTHON.indent(4));
    put("rival-broken/row.py", PYTHON);
    put("rival-broken/final.py", "def (");
    put("rival-starter/sample.py", PYTHON);
    put("rival-starter/my_solver.py", "raise ValueError()");
    put("silent/a.py", "pass");
    put("silent/b.py", "pass");
    put("stale-copy/main.c", C_MAIN);
    put("stale-copy/turns.h", "int turns(int);");
    put("stale-copy/turns.c", C_TURNS + "oops");
    put("stale-copy/old.c", C_TURNS);
    put("tarred/work.tar.gz", "\0");
    put("two-helpers/main.c", C_MAIN);
    put("two-helpers/turns.h", "int turns(int);");
    put("two-helpers/turns.c", C_TURNS);
    put("two-helpers/old.c", C_TURNS.replace("3 - step", "step"));
    put("two-versions/App.java", JAVA_MAIN);
    put("two-versions/new/Dial.java", JAVA_DIAL);
    put("two-versions/old/Dial.java", JAVA_DIAL.replace("3 - step", "step"));
    put("unused-and-odd/main.c", C_MAIN);
    put("unused-and-odd/turns.h", "#include \"turns.table\"");
    put("unused-and-odd/turns.table", "int turns(int);");
    put("unused-and-odd/goal_test.c", C_TURNS + "// int main() {}");
    put("unused-and-odd/broken.c", "oops");
    put("unused-and-odd/solution/unused.c", "int unused;");
    put("with-other-class/App.java", JAVA_MAIN.replace("import app.model.Dial;", ""));
    put(
        "with-other-class/Parts.java",
        "package app;\nclass Dial { static int turns(int step) { return (3 - step) % 3; } }");
    put("with-other-class/src/test/DialTest.java", "import org.junit.Test; class DialTest {}");
    audit("grade", "--students", "--time-limit", 3, asZip()).assertStatus(1);

    assertThat(csv("student, verdict, entry_point"))
        .containsExactly(
            "demo|passed|Main.py",
            "named-test|not_graded|null",
            "package|passed|row/__main__.py",
            "package.v2|passed|hw.1/row.py",
            "rival-broken|not_graded|null",
            "rival-starter|not_graded|null",
            "silent|not_graded|null",
            "stale-copy|not_compiled|main.c",
            "tarred|not_graded|null",
            "two-helpers|not_graded|main.c",
            "two-versions|not_graded|App.java",
            "unused-and-odd|passed|main.c",
            "with-other-class|passed|App.java");
    assertThat(String.join(" ", csv("diagnosis")))
        .contains(
            "unpack that archive", "'old.c' and 'turns.c'", "'new/Dial.java' and 'old/Dial.java'");
  }

  @Test
  void amongManyProgramsNoSourceVanishesOrBreaksAnother() throws Exception {
    put("m/main.c", C_MAIN);
    put("turns.h", "int turns(int);");
    put("m/turns.c", C_TURNS);
    put("misspelt.c", "int mian() {}");
    put("Other.java", "class Other { public static void main(String[] a) { int clocks = 0; } }");
    put("clocks.java", "class clocks { public static void main(String[] a) {} }");
    put("other.py", "import queue\nqueue.Queue()\n" + PYTHON);
    put("queue.py", "print()");
    audit("grade", asFolder()).assertStatus(1);

    assertThat(csv("parse_filename(solver), verdict, solvable_percent"))
        .containsExactly(
            "Other.java|failed|null",
            "clocks.java|failed|null",
            "main.c|passed|null",
            "misspelt.c|not_compiled|null",
            "other.py|passed|null",
            "queue.py|failed|null");
    assertThat(csv("diagnosis").get(0)).contains("--keep-going would give one");
    assertThat(csv("diagnosis").get(2)).contains("A score needs 20 random boards");
  }

  @Test
  void namesThatAreNotUtf8StayDistinct() throws Exception {
    put("甲.py", PYTHON);
    put("乙.py", "print()");
    audit(
            "grade",
            "--students",
            Files.write(folder.resolve("gbk.zip"), zip(files, Charset.forName("GBK"))))
        .assertStatus(1);
    assertThat(csv("verdict")).containsExactlyInAnyOrder("passed", "failed");
    assertThat(folder.resolve("out/feedback").toFile().list()).hasSize(2);
  }

  @Test
  void withoutStudentsEachEntryPointGetsARowAndItsRecheckCommandRuns() throws Exception {
    put("a/main.c", C_MAIN);
    put("a/turns.h", "int turns(int);");
    put("a/turns.c", C_TURNS.replace("3 - step", "step"));
    put("b/hw.java", "class Row { public static void main(String[] args) { throw new Error(); } }");
    put("b/empty.c", "");
    Path download = asZip();
    audit("grade", download).assertStatus(1);
    assertThat(csv("parse_filename(solver), verdict, student"))
        .containsExactly("main.c|failed|null", "empty.c|not_compiled|null", "hw.java|failed|null");
    assertThat(
            DuckDb.query(
                    folder.resolve("out/solvers/03-hw-java"),
                    "select simplest_detail from {summary}")
                .get(0))
        .contains("Row.main(hw.java:1)");
    String command =
        DuckDb.query(folder.resolve("out/solvers/01-main-c"), "select command from {simplest}")
            .get(0);
    assertThat(command).endsWith("download.zip/a");
    Cli.run(
            Cli.words(
                List.of(command.replace("clocks-audit ", "").split(" ")),
                "--output",
                folder.resolve("again")))
        .assertStatus(1);
    audit("run", download).assertStatus(1);
    audit("run", "--entry=none.c", download).assertRefused(2, "no source that --entry names");
  }

  @Test
  void theHashOfSeveralFilesCoversTheirNamesAndBytes() throws Exception {
    put("main.c", C_MAIN);
    put("turns.h", "int turns(int);");
    Set<String> hashes = new HashSet<>();
    for (String[] helper :
        new String[][] {{"turns.c", C_TURNS}, {"other.c", C_TURNS}, {"turns.c", C_TURNS + "\n"}}) {
      put(helper[0], helper[1]);
      audit("check", asZip()).assertStatus(0);
      hashes.addAll(DuckDb.query(folder.resolve("out"), "select solver_sha256 from {summary}"));
      files.remove(helper[0]);
    }
    assertThat(hashes).hasSize(3);
  }

  @Test
  void anIncludeInTheWrongLetterCaseGetsTheCompilersMessage() throws Exception {
    put("a/main.c", C_MAIN.replace("turns.h", "Turns.h"));
    put("a/turns.h", "int turns(int);");
    put("a/turns.c", C_TURNS);
    audit("grade", "--students", asFolder()).assertStatus(1);
    assertThat(csv("verdict, diagnosis"))
        .singleElement()
        .asString()
        .startsWith("not_compiled")
        .contains("Turns.h");
  }
}
