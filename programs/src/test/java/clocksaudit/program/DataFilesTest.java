package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.project.Candidates;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each run finds the work's data files as they were handed in, whatever earlier runs did. */
class DataFilesTest extends RowSources {
  private static final String OPEN_BOTH =
      """
      FILE *near = fopen("table.bin", "r+"), *far = fopen("data/far.txt", "r+");
      if (!near || !far || fgetc(near) != 0 || fgetc(far) != 'f') return 1;
      """;

  static Stream<Arguments> programs() {
    return Stream.of(
        arguments("reads.c", "", OPEN_BOTH),
        arguments(
            "writes.c",
            "",
            OPEN_BOTH + "rewind(near); fputc(1, near); rewind(far); fputc(1, far);"),
        arguments("removes.c", "", OPEN_BOTH + "remove(\"data/far.txt\"); remove(\"table.bin\");"),
        arguments(
            "Main.java",
            "",
            "if (new FileInputStream(\"table.bin\").read() == 0) { " + PRINT + " }"),
        arguments(
            "main.py",
            "assert open('table.bin', 'rb').read() == open(sys.path[0] + '/table.bin', 'rb').read()",
            "print(solve(sys.stdin.read()))"));
  }

  private Source build(Habit habit, String far) throws Exception {
    Files.createDirectories(folder.resolve("src"));
    Files.createDirectories(folder.resolve("data"));
    Files.writeString(folder.resolve("src").resolve(habit.file()), habit.text(""));
    Files.write(folder.resolve("src/table.bin"), new byte[300_000]);
    Files.writeString(folder.resolve("data/far.txt"), far);
    Languages languages = Languages.load();
    try (Unpacker unpacker = new Unpacker(languages::isSource)) {
      List<SourceFile> work =
          unpacker.search(unpacker.named(folder.toString()), Unpacker.Scope.SUBMISSION).files();
      return new Builder(
              languages.of(habit.file()),
              new Source.Options(256, false, Sandbox.works()),
              Duration.ofMinutes(1))
          .build(
              Harness.none(languages).programFor(Candidates.sources(work, languages).get(0), work),
              "work")
          .source();
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aRunOpensThemByTheirRelativeNames(String file, String top, String open) throws Exception {
    auditBothWays(ROW, build(new Habit(file, top, open), "far"), 30).assertAllPassed();
  }

  @Test
  void theyArePartOfTheProgramsHash() throws Exception {
    Habit habit = new Habit("reads.c", "", OPEN_BOTH);
    assertThat(build(habit, "far").sha256()).isNotEqualTo(build(habit, "farther").sha256());
  }
}
