package clocksaudit.cli;

import clocksaudit.program.build.Language;
import clocksaudit.report.Grades;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The source files among what a user named, and the files that were passed over. */
final class Submissions {
  private static final int MAX_SOURCES = 1000;
  private static final int MAX_FILES = 100_000;

  private final List<Language> languages;
  private final Set<Path> seen = new HashSet<>();
  private final Map<String, Submission> sources = new LinkedHashMap<>();
  private final List<Grades.Skipped> skipped = new ArrayList<>();

  /** A source file, and its name in the table, which no other has. */
  record Submission(String label, Path file, Language language) {}

  Submissions(List<String> names) throws IOException {
    languages = Language.all();
    for (String name : names) {
      GivenOptions.require(
          Files.exists(Path.of(name)),
          "There is no file or folder %s.".formatted(Text.quote(name)));
      add(Path.of(name));
    }
    GivenOptions.require(
        !sources.isEmpty(),
        "There are no source files in %s."
            .formatted(Text.list(names.stream().map(Text::quote).toList(), "or")));
  }

  List<Submission> sources() {
    return List.copyOf(sources.values());
  }

  List<Grades.Skipped> skipped() {
    return skipped;
  }

  private void add(Path path) throws IOException {
    GivenOptions.require(
        sources.size() <= MAX_SOURCES && seen.size() + skipped.size() <= MAX_FILES,
        "That is too much for one job: the limit is %s among %s."
            .formatted(Text.count(MAX_SOURCES, "source"), Text.count(MAX_FILES, "file")));
    Optional<Language> language = Language.of(path, languages);
    if (!seen.add(path.toRealPath())) {
      return;
    } else if (!Files.isReadable(path)) {
      skip(path, "it cannot be read");
    } else if (Files.isDirectory(path)) {
      addFolder(path);
    } else if (language.isPresent() && Files.isRegularFile(path)) {
      String label = label(path);
      for (int copy = 2; sources.containsKey(label); copy++) {
        label = label(path) + " (" + copy + ")";
      }
      sources.put(label, new Submission(label, path, language.get()));
    } else {
      skip(path, "it is not a source in a known language");
    }
  }

  private void addFolder(Path folder) throws IOException {
    if (Files.exists(folder.resolve("_FILES"))) {
      skip(folder, "it is a report");
      return;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        if (Files.isSymbolicLink(entry)) {
          // It could lead to any file of the user's, which a compiler would then quote.
          skip(entry, "it is a link");
        } else if (String.valueOf(entry.getFileName()).startsWith(".")) {
          skip(entry, "it is hidden");
        } else {
          add(entry);
        }
      }
    }
  }

  private void skip(Path path, String reason) {
    skipped.add(new Grades.Skipped(label(path), reason));
  }

  /** The path as text. A name in it that is not UTF-8 is spelt as in a URI, such as %D5%C5.c. */
  private static String label(Path path) {
    Path parent = path.getParent();
    if (!path.toString().contains("\uFFFD")) {
      return path.toString();
    }
    String name = String.valueOf(path.getFileName());
    return (parent == null ? "" : label(parent) + "/")
        + (name.contains("\uFFFD") ? new File(path.toUri().getRawPath()).getName() : name);
  }
}
