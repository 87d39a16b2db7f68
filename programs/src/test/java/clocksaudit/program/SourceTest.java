package clocksaudit.program;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.Needs;
import clocksaudit.Programs;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Packaged;
import clocksaudit.text.TomlFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources as people write them. */
class SourceTest extends RowSources {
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

  @ParameterizedTest
  @ValueSource(
      strings = {"public sealed", "sealed public", "public @SuppressWarnings({\"a\"}) sealed"})
  void aJavaClassIsNamedWhateverItsModifiers(String modifiers) throws Exception {
    String text =
        modifiers
            + """
       class Puzzle {
        static final class Part extends Puzzle {}
        public static void main(String[] args) {}
      }
      """;
    assertThat(
            build("a.java", text.getBytes(UTF_8), new Source.Options(64, false, Sandbox.works()))
                .main())
        .isEqualTo("Puzzle");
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

  /** The compiler is a script that logs its arguments, and then runs the real one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    int main() { totl = 1; }                             | false | 4
    int main() { for (auto n : "ab") totl += n; }        | false | 5
    int main() { return strlen(""); }                    | true  | 2
    template <class T> concept Any = true; int main() {} | true  | 3
    int nullptr = 0; int main() {}                       | true  | 4
    """)
  void aTypoEndsTheBuildEarlyAndOtherStandardsAreStillFound(
      String text, boolean compiles, int tries) throws Exception {
    Needs.that(Executable.onPath("c++", folder).isPresent(), "c++");
    Path log = folder.resolve("log");
    Path script =
        Files.writeString(
            folder.resolve("compiler"), "echo \"$*\" >> '" + log + "'; exec c++ \"$@\"");
    String toml =
        Packaged.text(Languages.class, "languages.toml")
            .replace("build = \"c++", "build = \"sh " + script);
    Builder builder =
        new Builder(
            Languages.read(TomlFile.parse("f", toml)).of("a.cpp"),
            new Source.Options(64, false, false),
            Duration.ofSeconds(60));
    Path source = Files.writeString(folder.resolve("a.cpp"), text);

    assertThat(catchThrowable(() -> Programs.build(builder, source)) == null).isEqualTo(compiles);
    assertThat(Files.readAllLines(log)).hasSize(tries);
  }

  @Test
  void recordsWhichSettingsWorked() throws Exception {
    assertThat(
            build(
                    habits()
                        .filter(habit -> habit.file().equals("gets.cpp"))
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
    assertThatThrownBy(() -> Programs.build(builder, Files.writeString(folder.resolve("a.x"), "x")))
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
