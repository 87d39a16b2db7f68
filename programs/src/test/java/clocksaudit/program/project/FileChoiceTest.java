package clocksaudit.program.project;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.program.language.Languages;
import clocksaudit.referee.Hash;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Builds seeded classes from parts whose roles are known, and compares each choice with the rules
 * of the grading page as they apply to those roles. It needs no Spark and no compiler.
 */
class FileChoiceTest {
  private static final int CLASSES = 2000;

  @TempDir static Path folder;
  private static Languages languages;
  private static final Map<String, Path> CONTENTS = new HashMap<>();

  /** What a part holds. A helper is imported by each solution and starter in its folder. */
  private enum Role {
    RIGHT,
    WRONG,
    CRASHING,
    STARTER,
    HELPER,
    TEST
  }

  private record Part(String folder, String stem, Role role) {}

  private enum Kit {
    NONE,
    USES_SOLUTION,
    NAMES_A_MODULE
  }

  @BeforeAll
  static void load() throws IOException {
    languages = Languages.load();
  }

  private static Path content(String text) {
    return CONTENTS.computeIfAbsent(
        text,
        none -> {
          try {
            return Files.writeString(folder.resolve("file-" + CONTENTS.size()), text);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static SourceFile file(String path, String text) {
    return new SourceFile(path, List.of(path.split("/")), content(text));
  }

  private static Harness harness(Kit kit, String ending) {
    if (kit == Kit.NONE) {
      return Harness.none(languages);
    }
    String used = kit == Kit.USES_SOLUTION ? "solution" : "puzzle";
    SourceFile main =
        file(
            "main" + ending,
            ending.equals(".py")
                ? "# It may be the solution.\nfrom %s import solve".formatted(used)
                : "#include \"%s.c\"\nint main() {}".formatted(used));
    return new Harness(
        List.of(main), Map.of(languages.of(main.name()), main), List.of(), languages);
  }

  private static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<Part> work(Random random, boolean hasFolders) {
    Map<String, Part> parts = new LinkedHashMap<>();
    for (int count = random.nextInt(1, 5); count > 0; count--) {
      Role role = any(random, List.of(Role.values()));
      String stem =
          switch (role) {
            case STARTER -> "sample";
            case HELPER -> "util";
            case TEST -> any(random, List.of("test_it", "PuzzleTest"));
            default ->
                any(random, List.of("main", "MAIN", "solution", "Solution", "puzzle", "ast"));
          };
      String in = hasFolders ? any(random, List.of("", "", "src/", "task2/deep/")) : "";
      parts.put(in + stem, new Part(in, stem, role));
    }
    return List.copyOf(parts.values());
  }

  private static String text(Part part, String ending) {
    if (part.role == Role.HELPER) {
      return ending.equals(".py") ? "SIZE = 3" : "int size = 3;";
    }
    return (ending.equals(".py") ? "import util\nprint('%s')" : "int main() { puts(\"%s\"); }")
        .formatted(part.role);
  }

  /** The path of the part to grade, "harness" if that needs none, or else "not graded". */
  private static String expected(List<Part> work, Kit kit, String ending, List<String> entries) {
    Function<Predicate<Part>, List<Part>> those = test -> work.stream().filter(test).toList();
    List<Part> noTests = those.apply(part -> part.role != Role.TEST);
    List<Part> candidates = List.of();
    if (!entries.isEmpty()) {
      for (int i = 0; i < entries.size() && candidates.isEmpty(); i++) {
        String entry = entries.get(i);
        candidates = those.apply(part -> (part.stem + ending).equalsIgnoreCase(entry));
      }
    } else if (kit == Kit.NAMES_A_MODULE) {
      return "harness";
    } else if (work.size() == 1) {
      candidates = work;
    } else if (kit == Kit.USES_SOLUTION) {
      candidates = those.apply(part -> part.stem.equalsIgnoreCase("solution"));
      candidates = candidates.isEmpty() ? noTests : candidates;
    } else {
      Predicate<Part> isImported =
          helper ->
              noTests.stream()
                  .anyMatch(part -> !part.equals(helper) && part.folder.equals(helper.folder));
      List<Part> starts =
          noTests.stream()
              .filter(
                  part ->
                      part.role != Role.HELPER || (ending.equals(".py") && !isImported.test(part)))
              .toList();
      // A helper that only a test imports is a rival, but is never graded.
      Predicate<Part> isTested =
          helper ->
              helper.role == Role.HELPER
                  && work.stream()
                      .anyMatch(
                          part -> part.role == Role.TEST && part.folder.equals(helper.folder));
      candidates =
          starts.size() == 1 && !isTested.test(starts.get(0))
              ? starts
              : those.apply(part -> part.stem.equalsIgnoreCase("main"));
    }
    return candidates.size() == 1
        ? candidates.get(0).folder + candidates.get(0).stem + ending
        : "not graded";
  }

  private static String actual(FileChoice choice) {
    return choice instanceof FileChoice.Chosen chosen
        ? chosen.file().joinedPath()
        : choice instanceof FileChoice.LeftToHarness ? "harness" : "not graded";
  }

  /** The path of a student's file in a download. */
  private static String pathIn(Layout layout, int student, int number, String path) {
    return switch (layout) {
      case PLAIN -> "s%d/%s".formatted(student, path);
      case MOODLE -> "s_%d_assignsubmission_file/%s".formatted(student, path);
      case CANVAS -> "s_%d_%d_%s".formatted(student, 500 + number, path);
      case BLACKBOARD -> "hw_s%d_attempt_2026-10-01-12-00-00_%s".formatted(student, path);
    };
  }

  private static Entry.Folder tree(String name, Map<String, String> texts) {
    List<Entry> entries = new ArrayList<>();
    Map<String, Map<String, String>> folders = new TreeMap<>();
    texts.forEach(
        (path, text) -> {
          String[] steps = path.split("/", 2);
          if (steps.length == 1) {
            Path onDisk = content(text);
            entries.add(new Entry.File(path, path, onDisk, () -> Files.newInputStream(onDisk)));
          } else {
            folders.computeIfAbsent(steps[0], none -> new TreeMap<>()).put(steps[1], text);
          }
        });
    folders.forEach((inner, files) -> entries.add(tree(inner, files)));
    return new Entry.Folder(name, name, () -> entries);
  }

  @Test
  void everyStudentGetsOneRowWhoseFileFollowsFromTheirOwnWorkAlone() throws Exception {
    Set<String> seen = new HashSet<>();
    try (Unpacker unpacker = new Unpacker(languages::isSource)) {
      for (int seed = 0; seed < CLASSES; seed++) {
        Random random = new Random(Hash.mix(seed));
        Layout layout = any(random, List.of(Layout.values()));
        Kit kit = any(random, List.of(Kit.values()));
        String ending = any(random, List.of(".py", ".c"));
        List<String> entries =
            any(random, List.of(List.of(), List.of(), List.of("Puzzle" + ending, "main" + ending)));
        Map<String, String> texts = new TreeMap<>();
        List<String> expected = new ArrayList<>();
        for (int student = random.nextInt(4, 9); student < 10; student++) {
          List<Part> work = work(random, layout == Layout.PLAIN || layout == Layout.MOODLE);
          for (Part part : work) {
            String path = part.folder + part.stem + ending;
            texts.put(pathIn(layout, student, texts.size(), path), text(part, ending));
          }
          expected.add(expected(work, kit, ending, entries));
        }
        Download download = Download.of(tree("class", texts), null);
        assertThat(download.layout()).isEqualTo(layout);
        List<String> actual = new ArrayList<>();
        for (Download.Work work : download.works()) {
          List<SourceFile> files = unpacker.search(work.entry(), Unpacker.Scope.SUBMISSION).files();
          actual.add(actual(FileChoice.of(files, harness(kit, ending), entries)));
        }
        assertThat(actual)
            .as("%s with %s and %s", texts.keySet(), kit, entries)
            .isEqualTo(expected);
        seen.addAll(actual);
      }
    }
    assertThat(seen).contains("harness", "not graded", "src/MAIN.c", "task2/deep/Solution.py");
  }

  @Test
  void aScriptThatOnlyATestImportsIsNotPassedOverForAnother() {
    List<SourceFile> work =
        List.of(
            file("solver.py", "print()"),
            file("test_solver.py", "import solver"),
            file("plot.py", "print()"));
    assertThat(actual(FileChoice.of(work, Harness.none(languages), List.of())))
        .isEqualTo("not graded");
  }

  @Test
  void anEmptyMainIsGradedAndNotAStarterBesideIt() {
    List<SourceFile> work = List.of(file("main.py", ""), file("sample.py", "print()"));
    assertThat(actual(FileChoice.of(work, Harness.none(languages), List.of())))
        .isEqualTo("main.py");
  }

  @Test
  void anUnchangedCopyOfTheHarnessIsNoSourceOfTheStudents() {
    Harness harness = harness(Kit.USES_SOLUTION, ".py");
    String copy = harness.files().get(0).text().replace("\n", "\r\n");
    List<SourceFile> work = List.of(file("main.py", copy), file("hw.py", "pass"));
    assertThat(actual(FileChoice.of(work, harness, List.of()))).isEqualTo("hw.py");
  }

  /** In each work, a file is written as its name and its content with a colon between. */
  @ParameterizedTest
  @CsvSource({
    "sample.py:s puzzle.py:1 | sample.py:s Puzzle.py:2 util.py:u, puzzle.py",
    "sample.py:s ann.py:1 | sample.py:s ben.py:2, ann.py ben.py",
    "sample.py:s puzzle.py:1 | sample.py:s puzzle.py:2 | lone.py:3, puzzle.py lone.py",
    "sample.py:s a.py:1 b.py:2 | sample.py:s c.py:3 d.py:4, ''",
    "sample.py:s | sample.py:s puzzle.py:1 | sample.py:s a.py:2 b.py:3, ''",
    "a.py:1 b.py:2, ''"
  })
  void theOfferedEntriesNeverPutAStarterFileInPlaceOfASolution(String works, String entries) {
    List<List<SourceFile>> files =
        Stream.of(works.split(" \\| "))
            .map(
                work ->
                    Stream.of(work.split(" "))
                        .map(
                            part ->
                                file(part.replaceFirst(":.*", ""), part.replaceFirst(".*:", "")))
                        .toList())
            .toList();
    EntryAdvice advice = new EntryAdvice(files, harness(Kit.USES_SOLUTION, ".py"));
    assertThat(String.join(" ", advice.betterThan(List.of()))).isEqualTo(entries);
  }
}
