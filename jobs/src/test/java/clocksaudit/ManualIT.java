package clocksaudit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each command in the manual that is followed by its output, and compares the two. In the
 * manual, a line of three dots stands for any lines.
 */
class ManualIT {
  private static final Pattern EXAMPLE =
      Pattern.compile("```sh\n([^`]+)```\n\n```text\n([^`]+)```");
  private static final Path HOME = Path.of("..").toAbsolutePath().normalize();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "docs/first-steps.md",
        "docs/programs.md",
        "docs/long-audits.md",
        "docs/grading.md",
        "docs/report.md"
      })
  void theOutputShownIsTheRealOne(String page) throws Exception {
    Tools.require("c++");
    Tools.require("bwrap");
    Files.createSymbolicLink(folder.resolve("bin"), HOME.resolve("bin"));
    FileUtils.copyDirectory(HOME.resolve("examples").toFile(), folder.resolve("examples").toFile());
    List<MatchResult> examples =
        EXAMPLE.matcher(Files.readString(HOME.resolve(page))).results().toList();
    assertThat(examples).isNotEmpty();
    for (MatchResult example : examples) {
      // The manual shows two cores. On many more, a quick check would judge every state.
      Map<String, String> environment =
          Map.of(
              "PATH",
              HOME.resolve("bin") + ":" + System.getenv("PATH"),
              "JDK_JAVA_OPTIONS",
              "-Dspark.master=local[2]");
      Cli run = Spawned.start(folder, environment, "sh", "-c", example.group(1)).finish();
      String expected =
          steady(example.group(2))
              .lines()
              .map(line -> line.equals("...") ? "(.*\n)*" : Pattern.quote(line) + "\n")
              .collect(joining());
      assertThat(steady(run.out().replace(folder.toRealPath() + "/", ".../")))
          .as("%s%s", example.group(1), run.err())
          .matches(expected);
    }
  }

  /** Hides what differs from run to run: times, memory, and how far a quick check got. */
  private static String steady(String text) {
    return text.replaceAll("[\\d.]+ (ms|s|MiB)\\b|\\d{8}-\\d{6}-\\d{3}", "#")
        .replaceAll("\\b1 of the [\\d,]+ boards tried failed", "1 of the # boards tried failed")
        .replaceAll(" +", " ");
  }
}
