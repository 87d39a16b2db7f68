package clocksaudit.program.project;

import clocksaudit.program.language.Languages;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which of a student's files is graded. It follows from the files, the harness and --entry alone,
 * and is never a guess: either there is one reading, or there is doubt.
 */
public sealed interface FileChoice {
  /** The student's file: a whole program's entry point, or what the harness calls. */
  record Chosen(SourceFile file) implements FileChoice {}

  /** The harness with this entry point names the student's classes or functions itself. */
  record LeftToHarness(SourceFile entryPoint) implements FileChoice {}

  /** No file can be chosen. The candidates are those among which the teacher could choose. */
  record Doubt(Cause cause, List<SourceFile> candidates) implements FileChoice {}

  /** Why no file can be chosen. */
  enum Cause {
    NO_SOURCE,
    NO_ENTRY_POINT,
    SEVERAL_CANDIDATES,
    SEVERAL_LANGUAGES,
    ENTRY_MISSING,
    ENTRY_TWICE
  }

  /** The entries are the values of --entry, in order. */
  static FileChoice of(List<SourceFile> work, Harness harness, List<String> entries) {
    List<SourceFile> sources = harness.studentsSources(work);
    if (sources.isEmpty()) {
      return new Doubt(Cause.NO_SOURCE, sources);
    } else if (!entries.isEmpty()) {
      return declared(sources, entries);
    }
    List<SourceFile> candidates = withoutTests(sources);
    List<SourceFile> harnessed =
        harness.entryPointsFor(candidates.isEmpty() ? sources : candidates);
    if (harnessed.isEmpty()) {
      return ofWholeProgram(work, sources, harness.languages());
    } else if (harnessed.stream().anyMatch(harness::usesSolution)) {
      return ofSolution(sources);
    }
    return harnessed.size() == 1
        ? new LeftToHarness(harnessed.get(0))
        : new Doubt(Cause.SEVERAL_LANGUAGES, candidates);
  }

  private static FileChoice declared(List<SourceFile> sources, List<String> entries) {
    for (String entry : entries) {
      List<SourceFile> named = sources.stream().filter(file -> file.isCalled(entry)).toList();
      if (!named.isEmpty()) {
        return theOnly(named, Cause.ENTRY_TWICE);
      }
    }
    return new Doubt(Cause.ENTRY_MISSING, sources);
  }

  private static FileChoice ofWholeProgram(
      List<SourceFile> work, List<SourceFile> sources, Languages languages) {
    if (sources.size() == 1) {
      return theOnly(Candidates.sources(sources, languages), Cause.NO_ENTRY_POINT);
    }
    List<SourceFile> candidates = withoutTests(entryPoints(work, sources, languages));
    List<SourceFile> named = candidates.stream().filter(SourceFile::isNamedMain).toList();
    if (candidates.isEmpty()) {
      return new Doubt(Cause.NO_ENTRY_POINT, sources);
    } else if (named.size() == 1) {
      return new Chosen(named.get(0));
    }
    // A Python file that only tests import may be the program, so it is a rival of any other.
    List<SourceFile> rivals = entryPoints(withoutTests(work), sources, languages);
    return theOnly(
        Stream.concat(candidates.stream(), rivals.stream()).distinct().toList(),
        Cause.SEVERAL_CANDIDATES);
  }

  private static List<SourceFile> entryPoints(
      List<SourceFile> files, List<SourceFile> sources, Languages languages) {
    return new Candidates(files, languages, List.of())
        .entryPoints().stream().filter(sources::contains).toList();
  }

  private static FileChoice ofSolution(List<SourceFile> sources) {
    List<SourceFile> named =
        sources.stream().filter(file -> file.stem().equalsIgnoreCase(Harness.SOLUTION)).toList();
    List<SourceFile> candidates = named.isEmpty() ? withoutTests(sources) : named;
    return theOnly(candidates.isEmpty() ? sources : candidates, Cause.SEVERAL_CANDIDATES);
  }

  private static List<SourceFile> withoutTests(List<SourceFile> files) {
    return files.stream().filter(file -> !file.looksLikeATest()).toList();
  }

  private static FileChoice theOnly(List<SourceFile> candidates, Cause otherwise) {
    return candidates.size() == 1
        ? new Chosen(candidates.get(0))
        : new Doubt(otherwise, candidates);
  }
}
