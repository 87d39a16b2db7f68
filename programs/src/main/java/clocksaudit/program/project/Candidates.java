package clocksaudit.program.project;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.language.Toolchain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the sources that can start a program: those with a main function and, in Python, also those
 * that no other imports.
 */
public final class Candidates {
  private final Languages languages;
  private final List<SourceFile> files;
  private final PythonImports imports;
  private final Set<SourceFile> entryPoints = new LinkedHashSet<>();

  /**
   * A Python file with no main guard is a candidate unless another imports it. Mutual imports do
   * not count, and __main__.py is always a candidate. An empty file is one only if it is named
   * main.
   */
  Candidates(List<SourceFile> files, Languages languages, Collection<String> standardModules) {
    this.languages = languages;
    this.files = files;
    imports = new PythonImports(files, languages, standardModules);
    Set<SourceFile> imported = new HashSet<>();
    for (SourceFile script : sources(files, languages)) {
      if (isPython(script)) {
        imports.of(script).stream()
            .filter(module -> !imports.of(module).contains(script))
            .forEach(imported::add);
      }
    }
    for (SourceFile source : sources(files, languages)) {
      boolean isScript =
          isPython(source) && (!imported.contains(source) || source.name().equals("__main__.py"));
      String text = source.text();
      if (text.isBlank()
          ? source.isNamedMain()
          : isScript || languages.of(source.name()).hasMain(text)) {
        entryPoints.add(source);
      }
    }
  }

  /** Those of the files that could be a program, whatever their text. */
  public static List<SourceFile> sources(List<SourceFile> files, Languages languages) {
    return files.stream()
        .filter(file -> languages.isSource(file.name()) && !file.describesAPackage())
        .toList();
  }

  /** The sources that can start a program. */
  List<SourceFile> entryPoints() {
    return List.copyOf(entryPoints);
  }

  /** In one author's work, the program may use every file. */
  static Project ofOneAuthor(SourceFile entry, List<SourceFile> files, Languages languages) {
    return new Candidates(files, languages, List.of()).project(entry, files);
  }

  /**
   * The programs in a folder of many authors. A loose source is built alone with the loose headers,
   * since its neighbour may be another student's. Each subfolder is searched by itself.
   */
  public static List<Project> ofManyAuthors(List<SourceFile> files, Languages languages)
      throws IOException, InterruptedException {
    List<SourceFile> loose = files.stream().filter(file -> file.folder().isEmpty()).toList();
    List<SourceFile> headers =
        loose.stream().filter(file -> SourceFile.isHeader(file.name())).toList();
    List<Project> projects = new ArrayList<>();
    for (SourceFile source : sources(loose, languages)) {
      List<SourceFile> visible = Stream.concat(Stream.of(source), headers.stream()).toList();
      projects.add(new Project(source, visible, List.of(), List.of(), null));
    }
    Set<String> standardModules = new HashSet<>();
    for (Language language :
        sources(files, languages).stream()
            .map(file -> languages.of(file.name()))
            .distinct()
            .toList()) {
      standardModules.addAll(Toolchain.standardModules(language));
    }
    for (List<SourceFile> subfolder :
        files.stream()
            .filter(file -> !file.folder().isEmpty())
            .collect(Collectors.groupingBy(file -> file.path().get(0)))
            .values()) {
      List<SourceFile> visible = Stream.concat(subfolder.stream(), headers.stream()).toList();
      projects.addAll(new Candidates(visible, languages, standardModules).withTheirOwnFiles());
    }
    return projects;
  }

  /**
   * A file that is no candidate belongs to the nearest folder that has a candidate below it. A
   * candidate sees another only if it imports or names it.
   */
  private List<Project> withTheirOwnFiles() {
    Map<List<String>, List<SourceFile>> byOwner = new HashMap<>();
    entryPoints.stream()
        .flatMap(Candidates::foldersAbove)
        .forEach(folder -> byOwner.put(folder, new ArrayList<>()));
    for (SourceFile file : files) {
      if (!entryPoints.contains(file)) {
        foldersAbove(file)
            .map(byOwner::get)
            .filter(Objects::nonNull)
            .findFirst()
            .ifPresent(owned -> owned.add(file));
      }
    }
    List<Project> projects = new ArrayList<>();
    for (SourceFile entry : entryPoints) {
      Stream<SourceFile> owned =
          foldersAbove(entry).flatMap(folder -> requireNonNull(byOwner.get(folder)).stream());
      Stream<SourceFile> others =
          isPython(entry)
              ? Stream.concat(
                  imports.of(entry).stream(),
                  owned.filter(file -> !languages.isSource(file.name())))
              : Stream.concat(owned, namedBy(entry));
      projects.add(project(entry, Stream.concat(Stream.of(entry), others).distinct().toList()));
    }
    return projects;
  }

  /** From its own folder up to the top. */
  private static Stream<List<String>> foldersAbove(SourceFile file) {
    return IntStream.iterate(file.folder().size(), length -> length >= 0, length -> length - 1)
        .mapToObj(length -> file.path().subList(0, length));
  }

  private Stream<SourceFile> namedBy(SourceFile entry) {
    Set<String> words = new HashSet<>(List.of(entry.text().split("\\W+")));
    return entryPoints.stream()
        .filter(other -> other.folder().equals(entry.folder()) && words.contains(other.stem()));
  }

  private Project project(SourceFile entry, List<SourceFile> visible) {
    List<SourceFile> helpers =
        isPython(entry)
            ? imports.of(entry)
            : sources(visible, languages).stream()
                .filter(
                    source ->
                        !entryPoints.contains(source)
                            && !source.equals(entry)
                            && canHelp(source, entry, languages))
                .toList();
    return new Project(entry, visible, helpers, List.of(), null);
  }

  /**
   * Whether a source may be built into a program. Languages with the same message for a missing
   * symbol share a linker, as C and C++ do. Java leaves tests out, since it takes all helpers or
   * none.
   */
  static boolean canHelp(SourceFile source, SourceFile entry, Languages languages) {
    String missingSymbol = languages.of(entry.name()).missingSymbol();
    return !missingSymbol.isEmpty()
        && missingSymbol.equals(languages.of(source.name()).missingSymbol())
        && !(languages.of(entry.name()).isJava() && source.looksLikeATest());
  }

  private boolean isPython(SourceFile source) {
    return languages.of(source.name()).isPython();
  }
}
