package clocksaudit.program.project;

import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A teacher's files, which are built with each student's.
 *
 * @param entryPoints at most one for each language
 */
public record Harness(
    List<SourceFile> files, Map<Language, SourceFile> entryPoints, Languages languages) {
  public static Harness none(Languages languages) {
    return new Harness(List.of(), Map.of(), languages);
  }

  /** Refuses a harness that cannot be read whole, or that has two entry points in one language. */
  public static Harness read(Unpacker unpacker, String name, Languages languages)
      throws IOException {
    Unpacker.Found found;
    try {
      found = unpacker.search(unpacker.named(name), Unpacker.Scope.HARNESS);
    } catch (Unpacker.Refused e) {
      throw refusal(name, String.valueOf(e.getMessage()));
    }
    if (!found.unusable().isEmpty()) {
      Unpacker.PassedOver file = found.unusable().get(0);
      throw refusal(
          name, "%s was not read, because %s".formatted(Text.quote(file.label()), file.reason()));
    } else if (found.files().isEmpty()) {
      throw refusal(name, "it holds no files");
    }
    Map<Language, SourceFile> entryPoints = new LinkedHashMap<>();
    for (SourceFile source : Candidates.sources(found.files(), languages)) {
      Language language = languages.of(source.name());
      boolean starts =
          language.isPython() ? source.name().equals("main.py") : language.hasMain(source.text());
      SourceFile rival = starts ? entryPoints.put(language, source) : null;
      if (rival != null) {
        throw refusal(
            name,
            "it has two entry points in one language, %s and %s. Keep one"
                .formatted(Text.quote(rival.joinedPath()), Text.quote(source.joinedPath())));
      }
    }
    return new Harness(found.files(), entryPoints, languages);
  }

  private static BadInputException refusal(String name, String why) {
    return new BadInputException("Cannot use the harness %s: %s.".formatted(Text.quote(name), why));
  }

  public boolean hasEntryPointFor(SourceFile source) {
    return entryPoints.containsKey(languages.of(source.name()));
  }

  /** Each of its entry points with an empty solution, to check that it solves nothing by itself. */
  public List<Project> withEmptySolutions() {
    return entryPoints.entrySet().stream()
        .map(
            entry -> {
              String name = "empty" + entry.getKey().suffixes().get(0);
              return programFor(
                  entry.getValue(),
                  List.of(new SourceFile(name, List.of(name), Path.of("/dev/null"))));
            })
        .toList();
  }

  /** A program for each of its entry points whose language this work uses. */
  public List<Project> programsFor(List<SourceFile> work) {
    return entryPoints.values().stream()
        .filter(entry -> !ownSources(entry, work).isEmpty())
        .map(entry -> programFor(entry, work))
        .toList();
  }

  /**
   * The student's sources in the language of an entry point. Tests count only if there are no
   * others.
   */
  private List<SourceFile> ownSources(SourceFile entry, List<SourceFile> work) {
    Language language = languages.of(entry.name());
    List<SourceFile> sources =
        Candidates.sources(work, languages).stream()
            .filter(source -> languages.of(source.name()).equals(language))
            .toList();
    if (Candidates.sources(work, languages).isEmpty()
        && !language.isJava()
        && !language.isPython()) {
      return work.stream().filter(file -> SourceFile.isHeader(file.name())).toList();
    }
    return withoutUnlessEmpty(sources, SourceFile::looksLikeATest);
  }

  private Project programFor(SourceFile entry, List<SourceFile> work) {
    List<SourceFile> own = ownSources(entry, work);
    List<String> folder = own.isEmpty() ? List.of() : SourceFile.commonFolder(own);
    List<SourceFile> placed = placedIn(folder);
    SourceFile start = placed.get(files.indexOf(entry));
    // A copy of a file of the harness is no part of the student's own solution.
    List<SourceFile> solutions = withoutUnlessEmpty(own, file -> isReplaced(file, placed));
    List<SourceFile> kept = work.stream().filter(file -> !isReplaced(file, placed)).toList();
    List<SourceFile> all = Stream.concat(placed.stream(), kept.stream()).toList();
    List<SourceFile> helpers =
        languages.of(entry.name()).isPython()
            ? Stream.concat(
                    new PythonImports(all, languages, List.of()).of(start).stream(),
                    solutions.stream().filter(file -> solutions.size() == 1 && kept.contains(file)))
                .distinct()
                .toList()
            : Candidates.sources(all, languages).stream()
                .filter(
                    source ->
                        (kept.contains(source) || !isEntryPoint(source))
                            && Candidates.canHelp(source, start, languages))
                .toList();
    return new Project(
        start, kept, helpers, placed, solutions.size() == 1 ? solutions.get(0) : null);
  }

  /** The same program, with the files of the harness beside its own. */
  public Project addTo(Project project) {
    if (files.isEmpty()) {
      return project;
    }
    List<SourceFile> own =
        Stream.concat(Stream.of(project.entryPoint()), project.helpers().stream()).toList();
    List<SourceFile> placed =
        placedIn(SourceFile.commonFolder(own)).stream()
            .filter(file -> !file.path().equals(project.entryPoint().path()))
            .toList();
    Stream<SourceFile> moreHelpers =
        Candidates.sources(placed, languages).stream()
            .filter(
                source ->
                    !isEntryPoint(source)
                        && Candidates.canHelp(source, project.entryPoint(), languages));
    return new Project(
        project.entryPoint(),
        project.files().stream().filter(file -> !isReplaced(file, placed)).toList(),
        Stream.concat(
                moreHelpers, project.helpers().stream().filter(file -> !isReplaced(file, placed)))
            .toList(),
        placed,
        null);
  }

  private boolean isEntryPoint(SourceFile placed) {
    return entryPoints.values().stream()
        .anyMatch(entry -> entry.content().equals(placed.content()));
  }

  private List<SourceFile> placedIn(List<String> folder) {
    return files.stream()
        .map(
            file ->
                new SourceFile(
                    file.label(),
                    Stream.concat(folder.stream(), file.path().stream()).toList(),
                    file.content()))
        .toList();
  }

  private static boolean isReplaced(SourceFile own, List<SourceFile> placed) {
    return placed.stream().anyMatch(file -> file.path().equals(own.path()));
  }

  /** Leaves some files out, unless that would leave none. */
  private static List<SourceFile> withoutUnlessEmpty(
      List<SourceFile> files, Predicate<SourceFile> isLeftOut) {
    List<SourceFile> rest = files.stream().filter(isLeftOut.negate()).toList();
    return rest.isEmpty() ? files : rest;
  }
}
