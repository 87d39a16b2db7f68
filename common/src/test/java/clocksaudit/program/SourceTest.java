package clocksaudit.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.Fixtures;
import clocksaudit.Needs;
import clocksaudit.judge.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Language;
import clocksaudit.program.build.Languages;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import clocksaudit.text.TomlFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Sources as people write them, for a row of three dials that each have three faces and a move. */
@Timeout(300)
class SourceTest {
  private static final Problem ROW = Problem.of(Fixtures.independent(3, 3));
  private static final Channels FILES = new Channels("row.in", "row.out");
  private static final long GUILTY = 4;

  /** Each state costs a JVM, so just the first few are judged. */
  private static final int STATES = 9;

  private static final String C =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      TOP
      int main() {
        int s[3], state = 0, d, n;
        OPEN
        for (d = 0; d < 3; d++) { scanf("%d", &s[d]); state = 3 * state + s[d]; }
        if (state == 4) { FAULT }
        for (d = 0; d < 3; d++) for (n = (3 - s[d]) % 3; n > 0; n--) printf("%d ", d + 1);
        return 0;
      }
      """;

  private static final String JAVA =
      """
      TOP
      import java.io.*;
      import java.util.*;
      // public class Decoy
      class Helper { public static class Inner {} }
      public class Solution {
        static int runs;
        static StringBuilder answer = new StringBuilder();
        static long deep(long n) { return n == 0 ? 0 : 1 + deep(n - 1); }
        static void solve(InputStream in) {
          Scanner scanner = new Scanner(in);
          int state = 0;
          for (int d = 1; d <= 3; d++) {
            int steps = scanner.nextInt();
            state = 3 * state + steps;
            for (int n = (3 - steps) % 3 + runs; n > 0; n--) answer.append(d + " ");
          }
          runs++;
          if (state == 4) { FAULT }
        }
        public static void main(String[] args) throws Exception { OPEN }
      }
      """;

  private static final String PYTHON =
      """
      import sys

      TOP
      def solve(text):
          steps = [int(word) for word in text.split()]
          if steps == [0, 1, 1]:
              FAULT
          return " ".join(str(d + 1) for d in range(3) for _ in range(-steps[d] % 3))
      OPEN
      """;

  private static final String PASCAL =
      """
      program row(input, output);
      var s: array[1..3] of integer; d, n: integer; p: pointer;
      TOP
      begin
        OPEN
        for d := 1 to 3 do read(s[d]);
        if (s[1] = 0) and (s[2] = 1) and (s[3] = 1) then begin FAULT end;
        for d := 1 to 3 do for n := 1 to (3 - s[d]) mod 3 do write(d:1, ' ');
        writeln
      end.
      """;

  private static final String PRINT = "solve(System.in); System.out.println(answer);";

  @TempDir Path folder;

  /** A source with these in its places, and with its fault on one state or none. */
  private record Habit(String file, String top, String open) {
    String text(String fault) {
      String extension = file.substring(file.indexOf('.') + 1).toLowerCase(Locale.ROOT);
      String template =
          Map.of("c", C, "cpp", C, "java", JAVA, "py", PYTHON, "pas", PASCAL).get(extension);
      return template
          .replace("TOP", top)
          .replace("OPEN", open)
          .replace("FAULT", fault.isEmpty() && extension.equals("py") ? "pass" : fault);
    }

    String wrong() {
      return Map.of(
              'c',
              "printf(\"1 \");",
              'j',
              "answer.append(1);",
              'y',
              "return '1'",
              's',
              "write('1 ')")
          .get(
              file.endsWith("java")
                  ? 'j'
                  : file.endsWith("py") ? 'y' : file.endsWith("pas") ? 's' : 'c');
    }

    Problem problem() {
      return open.contains("row.in") ? ROW.with(FILES) : ROW;
    }
  }

  private Source build(String file, byte[] bytes, Source.Options options) throws Exception {
    Language language = Languages.load().of(file);
    String tool = Language.split(language.build()).get(0);
    Needs.that(tool.equals("javac") || Executable.onPath(tool, folder).isPresent(), tool);
    return new Builder(language, options, Duration.ofSeconds(60))
        .build(Files.write(folder.resolve(file), bytes), file);
  }

  private Source build(Habit habit, String fault, int memoryMib) throws Exception {
    return build(
        habit.file,
        habit.text(fault).getBytes(ISO_8859_1),
        new Source.Options(memoryMib, false, Sandbox.works()));
  }

  private static Fixtures.Outcome audit(
      Problem problem, Source source, boolean warm, double seconds) throws Exception {
    return Fixtures.audit(
        problem,
        new SolverSpec.External(source, Duration.ofMillis((long) (1000 * seconds)), warm),
        STATES,
        StopLimits.NONE);
  }

  /**
   * Audits in new processes and, unless the source imports more than it allows, in the warm host.
   */
  private Fixtures.Outcome auditBothWays(Problem problem, Source source, double seconds)
      throws Exception {
    Fixtures.Outcome cold = audit(problem, source, false, seconds);
    if (source.hasWarmHost()
        && !Files.readString(folder.resolve(source.label()), ISO_8859_1).contains("import os")) {
      Fixtures.Outcome warm = audit(problem, source, true, seconds);
      assertThat(warm.obstacle).isNull();
      assertThat(warm.tally.digest()).isEqualTo(cold.tally.digest());
    }
    assertThat(cold.answered).hasSize(STATES);
    return cold;
  }

  static Stream<Habit> habits() {
    return Stream.of(
        new Habit(
            "plain.C",
            "#ifndef ONLINE_JUDGE\n#error\n#endif",
            "freopen(\"row.in\", \"r\", stdin); freopen(\"row.out\", \"w\", stdout);"),
        new Habit(
            "deep.c",
            "int deep(int n) { volatile char frame[1000] = {0}; return n ? deep(n - 1) + frame[0] : 0; }",
            "deep(20000);"),
        new Habit(
            "empty-folder.c", "", "if (fopen(\"mark\", \"r\")) return 1; fopen(\"mark\", \"w\");"),
        new Habit("signed.c", "volatile char back = -1;", "if (back > 0) return 1;"),
        new Habit("signed.cpp", "volatile char back[] = {-1};", "if (back[0] > 0) return 1;"),
        new Habit(
            "gets.cpp",
            "#include <iostream>\nusing namespace std;\nint move[3] = {INT_MAX}; // \u00b0\u00a1",
            "char line[9]; if (move[1]) gets(line);"),
        new Habit(
            "fourteen.cpp",
            "#include <vector>\nusing namespace std;\nint size;",
            "[](auto n) { size = n; }(3);"),
        new Habit(
            "pool.py",
            "import os, multiprocessing",
            "with multiprocessing.Lock(): print(solve(input()))"),
        new Habit(
            "other-name.java",
            "\u00ef\u00bb\u00bfpackage a.b;",
            "solve(System.in); System.out.print(answer); System.out.close(); System.exit(0);"),
        new Habit(
            "descriptors.java",
            "// \u00b0\u00a1\u00c4\u00e3",
            "Thread t = new Thread(null, () -> { deep(300000); solve(new FileInputStream(FileDescriptor.in));"
                + " try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) { out.println(answer); } }, \"\", 1 << 28); t.start();"),
        new Habit(
            "usaco.java",
            "",
            "Locale.setDefault(Locale.US); solve(new FileInputStream(\"row.in\")); PrintWriter out = new PrintWriter(\"row.out\"); out.println(answer); out.close(); System.exit(0);"),
        new Habit("descriptor.py", "", "print(solve(open(0).read()))\nexit()"),
        new Habit(
            "dev-stdin.java",
            "",
            "solve(new FileInputStream(\"/dev/stdin\")); System.out.println(answer);"),
        new Habit("latin.java", "", "int gr\u00f6\u00dfe = 0; " + PRINT),
        new Habit(
            "read.py",
            "import os, math",
            "math.seen = getattr(math, 'seen', 0) + 1\nos.write(1, solve(os.read(0, os.fstat(0).st_size)).encode() * math.seen)"),
        new Habit(
            "thread.py",
            "import os, threading, time",
            "threading.Thread(target=lambda: (time.sleep(0.01), print(solve(input())))).start()"),
        new Habit(
            "unclosed.py",
            "",
            "out = open('row.out', 'w')\nout.write(solve(open('row.in').read()))"),
        new Habit("plain.pas", "", ""),
        new Habit("iso.pas", "function peek: char; begin peek := input^ end;", ""));
  }

  @ParameterizedTest
  @MethodSource("habits")
  void aSourceAsWrittenFailsOnJustItsPlantedState(Habit habit) throws Exception {
    assertThat(auditBothWays(habit.problem(), build(habit, habit.wrong(), 2048), 30).mismatches)
        .extracting(Mismatch::state, Mismatch::kind)
        .containsExactly(tuple(GUILTY, MismatchKind.WRONG_ANSWER));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"a.c|''", "a.cpp|''", "a.java|" + PRINT, "a.py|print(solve(input()))", "a.pas|''"})
  void aRightSourceHasTheDigestOfTheBuiltInSolver(String file, String open) throws Exception {
    Fixtures.Outcome outcome = auditBothWays(ROW, build(new Habit(file, "", open), "", 16), 30);
    outcome.assertAllPassed();
    assertThat(outcome.tally.digest())
        .isEqualTo(
            Fixtures.audit(
                    ROW.dialPuzzle(),
                    Fixtures.right(ROW.dialPuzzle()),
                    new Slice(0, 0, STATES),
                    StopLimits.UNLIMITED)
                .tally
                .digest());
  }

  static Stream<Arguments> faults() {
    Habit c = new Habit("a.c", "", "");
    Habit java = new Habit("a.java", "", PRINT);
    Habit python = new Habit("a.py", "", "print(solve(input()))");
    String hog = "for (;;) { char *volatile p = (char *) malloc(1 << 20); memset(p, 1, 1 << 20); }";
    return Stream.of(
        arguments(c, hog, MismatchKind.OUT_OF_MEMORY),
        arguments(
            c,
            "char *volatile p = malloc(70 << 20); memset(p, 1, 70 << 20);",
            MismatchKind.OUT_OF_MEMORY),
        arguments(c, "for (;;);", MismatchKind.TIMED_OUT),
        arguments(
            new Habit("a.cpp", "", ""),
            "char *volatile p = new char[1L << 46];",
            MismatchKind.OUT_OF_MEMORY),
        arguments(
            new Habit("a.pas", "", ""),
            "repeat getmem(p, 1000000); fillchar(p^, 1000000, 1) until false",
            MismatchKind.OUT_OF_MEMORY),
        arguments(
            java,
            "List<long[]> all = new ArrayList<>(); while (runs > 0) all.add(new long[9999]);",
            MismatchKind.OUT_OF_MEMORY),
        arguments(java, "while (runs > 0) {}", MismatchKind.TIMED_OUT),
        arguments(java, "throw new IllegalStateException();", MismatchKind.CRASHED),
        arguments(java, "System.out.println(answer); System.exit(3);", MismatchKind.CRASHED),
        arguments(
            java,
            "new PrintWriter(System.out).println(answer); answer.setLength(0);",
            MismatchKind.WRONG_ANSWER),
        arguments(
            java,
            "try (PrintWriter out = new PrintWriter(System.out)) { out.println(answer); System.exit(0); }",
            MismatchKind.WRONG_ANSWER),
        arguments(
            python,
            "hog = [bytes(range(250)) * 4000 for _ in iter(int, 1)]",
            MismatchKind.OUT_OF_MEMORY),
        arguments(python, "while True: pass", MismatchKind.TIMED_OUT),
        arguments(
            new Habit("a.py", "import os", python.open),
            "print('2 2 3 3'); os._exit(0)",
            MismatchKind.WRONG_ANSWER),
        arguments(
            python,
            "global pause\n        def pause():\n            try: yield\n            finally: print(1)\n        pause = pause(); next(pause)",
            MismatchKind.WRONG_ANSWER),
        arguments(python, "sys.exit('no')", MismatchKind.CRASHED));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultOnOneStateIsTheSameInAHost(Habit habit, String fault, MismatchKind kind)
      throws Exception {
    assertThat(
            auditBothWays(ROW, build(habit, fault, 64), kind == MismatchKind.TIMED_OUT ? 1 : 30)
                .mismatches)
        .extracting(Mismatch::state, Mismatch::kind)
        .containsExactly(tuple(GUILTY, kind));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a.java | System.setProperty("a", "b"); | it uses java.lang.System.setProperty
      a.java | new Timer();                  | it uses java.util.Timer.<init>
      a.java | java.util.function.IntConsumer end = Runtime.getRuntime()::halt; | it uses java.lang.Runtime.getRuntime
      a.py   | import gc                      | it imports gc
      a.py   | import numpy.random           | it imports numpy.random
      a.py   | __import__('os')              | it uses __import__
      """)
  void aHostRefusesWhatItDoesNotKnowThatItReproduces(String file, String code, String reason)
      throws Exception {
    assertThat(audit(ROW, build(new Habit(file, "", code), "", 64), true, 30).obstacle)
        .isEqualTo(new Obstacle(Obstacle.Cause.HOST_RETIRED, reason));
  }

  @Test
  void theSanitizerCatchesAnOverflowThatHappensToWork() throws Exception {
    byte[] text =
        new Habit("a.c", "", "").text("int *volatile p = malloc(12); p[3] = 1;").getBytes(UTF_8);
    audit(ROW, build("a.c", text, new Source.Options(16, false, Sandbox.works())), false, 30)
        .assertAllPassed();
    assertThat(
            audit(ROW, build("a.c", text, new Source.Options(16, true, Sandbox.works())), false, 30)
                .mismatches)
        .singleElement()
        .matches(mismatch -> mismatch.state() == GUILTY && mismatch.kind() == MismatchKind.CRASHED)
        .extracting(Mismatch::detail)
        .asString()
        .contains("/a.c:9");
  }

  @Test
  void theEndMarkOfADosEditorIsNoPartOfASource() throws Exception {
    byte[] text =
        (new Habit("a.c", "", "").text("") + "\032").replace("\n", "\r\n").getBytes(UTF_8);
    audit(ROW, build("a.c", text, new Source.Options(64, false, Sandbox.works())), false, 30)
        .assertAllPassed();
  }

  @Test
  void recordsWhichSettingsWorked() throws Exception {
    assertThat(
            build(
                    habits()
                        .filter(habit -> habit.file.equals("gets.cpp"))
                        .findFirst()
                        .orElseThrow(),
                    "",
                    64)
                .build())
        .contains("-std=gnu++98");
  }

  @Test
  void aSourceThatCannotBeBuiltIsRefusedWithTheReason() throws Exception {
    Source.Options options = new Source.Options(64, false, Sandbox.works());
    assertThatThrownBy(() -> build("mine.c", "int main() { oops }".getBytes(UTF_8), options))
        .isInstanceOfSatisfying(
            Builder.NotCompiled.class,
            e -> assertThat(e.messages()).contains("mine.c:1:14: error"));
    assertThatThrownBy(() -> build("a.py", "print 1".getBytes(UTF_8), options))
        .isInstanceOfSatisfying(
            Builder.NotCompiled.class, e -> assertThat(e.messages()).contains("SyntaxError"));
    assertThatThrownBy(
            () ->
                build(
                    "a.pas",
                    "unit solution; interface implementation end.".getBytes(UTF_8),
                    options))
        .hasMessageContaining("not to a program");
    assertThatThrownBy(() -> build("a.java", "class A {}".getBytes(UTF_8), options))
        .hasMessageContaining("no class with a main");
    assertThatThrownBy(() -> build("a.c", "int main;".getBytes(UTF_16), options))
        .hasMessageContaining("UTF-8");
  }

  @ParameterizedTest
  @CsvSource({
    "sleep 600, 1, takes more than 1 s",
    "tail /dev/zero, 60, takes more than 2048 MiB",
    "no-such-tool, 1, Install the tool"
  })
  void aBuildHasLimitsAndNeedsItsTool(String build, int seconds, String message) throws Exception {
    String toml = "[x]\nextensions=['x']\ninstall='the tool'\nrun='true'\nbuild='" + build + "'";
    Builder builder =
        new Builder(
            Languages.read(TomlFile.parse("f", toml)).all().get(0),
            new Source.Options(64, false, Sandbox.works()),
            Duration.ofSeconds(seconds));
    assertThatThrownBy(() -> builder.build(Files.writeString(folder.resolve("a.x"), "x"), "a.x"))
        .hasMessageContaining(message);
  }

  @Test
  void theSandboxKeepsAProgramFromOurFilesOurServerAndTooMuchDisk() throws Exception {
    Needs.that(Sandbox.works(), "Bubblewrap");
    Path secret = Files.writeString(folder.resolve("secret"), "2 2 3 3");
    try (ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      for (String deed :
          List.of(
              "open('%s').read()".formatted(secret),
              "open('%s', 'w')".formatted(folder.resolve("made")),
              "import socket; socket.create_connection(('127.0.0.1', %s))"
                  .formatted(server.getLocalPort()),
              "os.posix_fallocate(os.open('big', os.O_CREAT | os.O_RDWR), 0, 300 << 20)")) {
        byte[] text =
            new Habit("a.py", "import os", "print(solve(input()))").text(deed).getBytes(UTF_8);
        assertThat(
                audit(ROW, build("a.py", text, new Source.Options(512, false, true)), false, 30)
                    .blamed())
            .as(deed)
            .containsExactly("0 1 1: crashed");
        assertThat(folder.resolve("made")).doesNotExist();
        audit(ROW, build("a.py", text, new Source.Options(512, false, false)), false, 30)
            .assertAllPassed();
        Files.deleteIfExists(folder.resolve("made"));
      }
    }
    String link =
        "if text.split() == ['0', '1', '1']: os.symlink('%s', 'row.out')\nelse: open('row.out', 'w').write(solve(text))"
            .formatted(secret);
    assertThat(
            audit(
                    ROW.with(FILES),
                    build(
                        new Habit("a.py", "import os", "text = open('row.in').read()\n" + link),
                        "",
                        64),
                    false,
                    30)
                .blamed())
        .containsExactly("0 1 1: malformed");
  }
}
