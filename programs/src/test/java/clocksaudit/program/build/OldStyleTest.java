package clocksaudit.program.build;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.Fixtures;
import clocksaudit.Needs;
import clocksaudit.Programs;
import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Problem;
import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.text.Packaged;
import clocksaudit.text.TomlFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Sources that older or newer judges accept. The property {@code other.gcc} may give the start of
 * the paths of a second GCC's tools, such as {@code /opt/gcc/bin/x86_64-conda-linux-gnu-}.
 */
@Timeout(300)
class OldStyleTest {
  private static final Problem ONE_DIAL = Problem.of(Fixtures.independent(1, 2));

  private static final Map<String, String> SOURCES =
      Map.of(
          "bare-main.c",
          """
          #include <stdio.h>
          main() {
            for (int on; scanf("%d", &on) == 1;) puts(on ? "1" : "");
            exit(0);
          }
          """,
          "typed-comparison.c",
          """
          #include <stdio.h>
          #include <stdlib.h>
          int compare(int *a, int *b) { return *a - *b; }
          int main(void) {
            int on;
            qsort(&on, scanf("%d", &on), sizeof on, compare);
            puts(on ? "1" : "");
          }
          """,
          "missing-headers.cpp",
          """
          #include <iostream>
          int main() {
            auto [on, most] = std::pair<uint32_t, int>(0, INT_MAX);
            scanf("%u", &on);
            std::cout << (on ? "1" : "");
          }
          """,
          "global-move.cpp",
          """
          #include <iostream>
          using namespace std;
          char move[9];
          int main() { puts(gets(move)[0] == '1' ? "1" : ""); }
          """,
          "newest.cpp",
          """
          #include <iostream>
          #include <string>
          int main() {
            std::string line;
            std::cin >> line;
            std::cout << (line.contains('1') ? "1" : "");
          }
          """);

  @TempDir Path folder;

  static Stream<Arguments> sources() {
    return Stream.concat(Stream.of(""), Stream.ofNullable(System.getProperty("other.gcc")))
        .flatMap(
            prefix ->
                Stream.concat(
                    SOURCES.keySet().stream().sorted().map(file -> arguments(prefix, file, false)),
                    Stream.of(arguments(prefix, "missing-headers.cpp", true))));
  }

  @ParameterizedTest
  @MethodSource("sources")
  void itBuildsAndPasses(String prefix, String file, boolean sanitize) throws Exception {
    Needs.that(Executable.onPath(prefix + "c++", folder).isPresent(), prefix + "c++");
    String toml =
        Packaged.conf(Language.class, "languages.toml")
            .replace("build = \"c", "build = \"" + prefix + "c");
    Language language = Languages.read(TomlFile.parse("f", toml)).of(file);
    Source source =
        Programs.build(
            new Builder(
                language,
                new Source.Options(64, sanitize, Sandbox.works()),
                Duration.ofSeconds(60)),
            Files.writeString(folder.resolve(file), SOURCES.get(file)));
    Programs.audit(
            ONE_DIAL,
            new Programs.Subject(source, Duration.ofSeconds(30), false),
            2,
            StopLimits.NONE)
        .assertAllPassed();
  }
}
