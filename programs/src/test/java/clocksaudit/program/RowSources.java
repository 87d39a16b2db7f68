package clocksaudit.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.Needs;
import clocksaudit.Programs;
import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Builds and audits sources for a row of three dials that each have three faces and a move. */
@Timeout(300)
abstract class RowSources {
  static final Problem ROW = Problem.of(Fixtures.independent(3, 3));
  static final Channels FILES = new Channels("row.in", "row.out");
  static final long GUILTY = 4;

  /** Each state costs a JVM, so just the first few are judged. */
  static final int STATES = 9;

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

  static final String PRINT = "solve(System.in); System.out.println(answer);";

  @TempDir Path folder;

  /** A source with these in its places, and with its fault on one state or none. */
  record Habit(String file, String top, String open) {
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

  Source build(String file, byte[] bytes, Source.Options options) throws Exception {
    Language language = Languages.load().of(file);
    String tool = Language.split(language.build()).get(0);
    Needs.that(tool.equals("javac") || Executable.onPath(tool, folder).isPresent(), tool);
    return Programs.build(
        new Builder(language, options, Duration.ofSeconds(60)),
        Files.write(folder.resolve(file), bytes));
  }

  Source build(Habit habit, String fault, int memoryMib) throws Exception {
    return build(
        habit.file,
        habit.text(fault).getBytes(ISO_8859_1),
        new Source.Options(memoryMib, false, Sandbox.works()));
  }

  static Fixtures.Outcome audit(Problem problem, Source source, boolean warm, double seconds)
      throws Exception {
    return Programs.audit(
        problem,
        new Programs.Subject(source, Duration.ofMillis((long) (1000 * seconds)), warm),
        STATES,
        StopLimits.NONE);
  }

  /** Audits in new processes and, if the build allows it, in the warm host. */
  Fixtures.Outcome auditBothWays(Problem problem, Source source, double seconds) throws Exception {
    Fixtures.Outcome cold = audit(problem, source, false, seconds);
    if (source.hasWarmHost()) {
      Fixtures.Outcome warm = audit(problem, source, true, seconds);
      assertThat(warm.obstacle).isNull();
      assertThat(warm.tally.digest()).isEqualTo(cold.tally.digest());
    }
    assertThat(cold.answered).hasSize(STATES);
    return cold;
  }
}
