package clocksaudit.program.project;

import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A teacher's files, which are built with each student's.
 *
 * @param entryPoints at most one for each language
 * @param given the files that replace students' files of the same name
 */
public record Harness(
    List<SourceFile> files,
    Map<Language, SourceFile> entryPoints,
    List<SourceFile> given,
    Languages languages) {
  /**
   * The name by which a harness can know the student's file, whatever the student has called it.
   */
  public static final String SOLUTION = "solution";

  private static final Pattern USES_SOLUTION =
      Pattern.compile(
          """
          (?mx)
            ^ \\h* \\# \\h* include \\h* ["<] solution\\.(c|cpp) [">]
          | ^ [^\\#\\n]* ( \\b from \\h+ solution \\b | \\b import \\h+ ([\\w.\\h]+,\\h*)* solution \\b
                       | ["'/] solution (\\.py)? ["'] )
          """);

  public static Harness none(Languages languages) {
    return new Harness(List.of(), Map.of(), List.of(), languages);
  }

  /**
   * Refuses a harness that cannot be read whole, or that has two entry points in one language.
   *
   * @param givenNames the values of --given
   */
  public static Harness read(
      Unpacker unpacker, String name, List<String> givenNames, Languages languages)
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
    for (String given : givenNames) {
      if (found.files().stream().noneMatch(file -> file.isCalled(given))) {
        throw refusal(name, "it has no file %s, which --given names".formatted(Text.quote(given)));
      }
    }
    List<SourceFile> given =
        found.files().stream()
            .filter(file -> givenNames.stream().anyMatch(file::isCalled))
            .toList();
    return new Harness(found.files(), entryPoints, given, languages);
  }

  private static BadInputException refusal(String name, String why) {
    return new BadInputException("Cannot use the harness %s: %s.".formatted(Text.quote(name), why));
  }

  public boolean hasEntryPointFor(SourceFile source) {
    return entryPoints.containsKey(languages.of(source.name()));
  }

  /** Those of its entry points that could call any of these files. A header suits C and C++. */
  List<SourceFile> entryPointsFor(List<SourceFile> code) {
    return entryPoints.keySet().stream()
        .filter(
            language ->
                code.stream()
                    .anyMatch(
                        file ->
                            SourceFile.isHeader(file.name())
                                ? !language.isJava() && !language.isPython()
                                : language.isSource(file.name())))
        .map(entryPoints::get)
        .toList();
  }

  /**
   * Whether the harness, in the language of this entry point, includes, imports or runs "solution".
   */
  boolean usesSolution(SourceFile entryPoint) {
    Language language = languages.of(entryPoint.name());
    return !language.isJava()
        && files.stream()
            .filter(file -> language.isSource(file.name()) || SourceFile.isHeader(file.name()))
            .anyMatch(file -> USES_SOLUTION.matcher(file.text()).find());
  }

  /**
   * The sources of a work, or its headers if it has none, without any copies of the harness's
   * files.
   */
  public List<SourceFile> studentsSources(List<SourceFile> work) {
    List<SourceFile> own = work.stream().filter(file -> originalOf(file).isEmpty()).toList();
    List<SourceFile> sources = Candidates.sources(own, languages);
    return sources.isEmpty() && !entryPoints.isEmpty()
        ? own.stream().filter(file -> SourceFile.isHeader(file.name())).toList()
        : sources;
  }

  /**
   * The harness's file of which a student's is a copy: an unchanged one, or a changed one if
   * --given names it.
   */
  private Optional<SourceFile> originalOf(SourceFile own) {
    return namesakesOf(own)
        .filter(file -> given.contains(file) || file.contentHash().equals(own.contentHash()))
        .findFirst();
  }

  private Stream<SourceFile> namesakesOf(SourceFile own) {
    return files.stream().filter(file -> file.name().equalsIgnoreCase(own.name()));
  }

  /**
   * Its files that have the name of one in this work, but other content. Each may be a model
   * solution, which would be graded in place of the student's.
   */
  public List<SourceFile> clashesWith(List<SourceFile> work) {
    return work.stream()
        .filter(own -> originalOf(own).isEmpty() && !own.describesAPackage())
        .flatMap(this::namesakesOf)
        .filter(file -> !entryPoints.containsValue(file))
        .toList();
  }

  /** The files of a work that the student has changed, and that given files replace. */
  public List<SourceFile> replacedIn(List<SourceFile> work) {
    return work.stream()
        .filter(
            own ->
                originalOf(own)
                    .filter(file -> !file.contentHash().equals(own.contentHash()))
                    .isPresent())
        .toList();
  }

  /** Each of its entry points with an empty solution, to check that it solves nothing by itself. */
  public List<Project> withEmptySolutions() {
    List<Project> projects = new ArrayList<>();
    entryPoints.forEach(
        (language, entry) -> {
          String name = "empty" + language.suffixes().get(0);
          SourceFile empty = new SourceFile(name, List.of(name), Path.of("/dev/null"));
          projects.add(calling(entry, List.of(empty), empty));
        });
    return projects;
  }

  /** The program that grades this file of a work. */
  public Project programFor(SourceFile chosen, List<SourceFile> work) {
    return entryPointsFor(List.of(chosen)).stream()
        .findFirst()
        .map(entry -> calling(entry, work, chosen))
        .orElseGet(() -> addTo(Candidates.ofOneAuthor(chosen, work, languages)));
  }

  /**
   * The program in which one of its entry points calls a work. Its files go beside the chosen one
   * or, if there is none, in the deepest folder that holds all the work's sources.
   */
  public Project calling(SourceFile entry, List<SourceFile> work, @Nullable SourceFile chosen) {
    List<SourceFile> own =
        studentsSources(work).stream()
            .filter(file -> entryPointsFor(List.of(file)).contains(entry))
            .toList();
    List<SourceFile> withoutTests = own.stream().filter(file -> !file.looksLikeATest()).toList();
    List<SourceFile> placed =
        placedIn(
            chosen != null
                ? chosen.folder()
                : SourceFile.commonFolder(withoutTests.isEmpty() ? own : withoutTests));
    SourceFile start = placed.get(files.indexOf(entry));
    SourceFile solution = usesSolution(entry) ? chosen : null;
    if (solution != null
        && !solution.stem().equals(SOLUTION)
        && own.stream().anyMatch(file -> file.stem().equals(SOLUTION))
        && USES_SOLUTION.matcher(solution.text()).find()) {
      throw new BadInputException(
          "The file that --entry names uses the student's 'solution', which is the name that the harness needs for it. Put that solution first among the --entry options.");
    }
    // A lone source is there only as the solution, so that its own name can hide no standard
    // module.
    boolean isLone = solution != null && withoutTests.stream().allMatch(solution::equals);
    List<SourceFile> kept =
        withOriginals(work, placed).stream()
            .filter(file -> !(isLone && file.equals(solution)))
            .toList();
    List<SourceFile> all = Stream.concat(kept.stream(), placed.stream()).toList();
    Stream<SourceFile> helpers;
    if (languages.of(entry.name()).isPython()) {
      PythonImports imports = new PythonImports(all, languages, List.of());
      helpers =
          Stream.concat(Stream.of(start), Stream.ofNullable(solution))
              .flatMap(script -> Stream.concat(Stream.of(script), imports.of(script).stream()))
              .filter(file -> !file.equals(start));
    } else {
      helpers =
          Stream.concat(
              helpersAmong(placed, start),
              Candidates.sources(studentsSources(kept), languages).stream()
                  .filter(source -> Candidates.canHelp(source, start, languages)));
    }
    return new Project(start, kept, helpers.distinct().toList(), placed, solution);
  }

  /** The same whole program, with the files of the harness beside its entry point. */
  public Project addTo(Project project) {
    SourceFile entry = project.entryPoint();
    List<SourceFile> placed =
        placedIn(entry.folder()).stream()
            .filter(file -> !isEntryPoint(file) && !file.path().equals(entry.path()))
            .toList();
    return new Project(
        entry,
        withOriginals(project.files(), placed),
        Stream.concat(
                helpersAmong(placed, entry),
                project.helpers().stream().filter(file -> originalOf(file).isEmpty()))
            .toList(),
        placed,
        null);
  }

  private Stream<SourceFile> helpersAmong(List<SourceFile> placed, SourceFile entry) {
    return Candidates.sources(placed, languages).stream()
        .filter(source -> !isEntryPoint(source) && Candidates.canHelp(source, entry, languages));
  }

  /** A student's copy of a file of the harness gets the harness's content, wherever it lies. */
  private List<SourceFile> withOriginals(List<SourceFile> work, List<SourceFile> placed) {
    List<SourceFile> kept = new ArrayList<>();
    for (SourceFile own : work) {
      Optional<SourceFile> original = originalOf(own);
      if (original.isEmpty()) {
        kept.add(own);
      } else if (placed.stream().noneMatch(file -> file.path().equals(own.path()))) {
        kept.add(new SourceFile(own.label(), own.path(), original.get().content()));
      }
    }
    return kept;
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
}
