package clocksaudit.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import clocksaudit.program.Program;
import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program's files as the compiler gets them, each read once. */
final class BuildFiles {
  /** The files of a program of several lie in this folder, apart from all that the build makes. */
  static final String FOLDER = "clocks-audit-files/";

  static final String JARS = "clocks-audit-jars/";

  private static final String HARNESS_ENTRY_POINT = "clocks-audit-harness";
  private static final String PYTHON_ALIAS =
      "import sys, solution\nsys.modules[__name__] = solution\n";
  private static final int MAX_SOURCE_BYTES = 16 << 20;
  private static final int MAX_NAME_BYTES = 200;
  private static final int MAX_PATH_BYTES = 1000;

  /** A compiler may try each helper, so their number is limited. The nearest come first. */
  private static final int MAX_HELPERS = 200;

  private final Project project;
  private final Language language;
  private final Languages languages = Languages.load();
  private final List<SourceFile> all;
  private final List<String> top;

  /** By their paths in the build, with the entry point first. */
  private final Map<String, Copy> copies = new LinkedHashMap<>();

  /** For a path in the build, another file that has as good a claim to it. */
  private final Map<String, SourceFile> rivals = new HashMap<>();

  /** The data files, by their paths in a run's folder. */
  private final Map<String, Copy> data = new TreeMap<>();

  private int bytesLeft = MAX_SOURCE_BYTES;

  private record Copy(
      SourceFile file, @SuppressWarnings("ArrayRecordComponent") byte[] text, String sha256) {}

  BuildFiles(Project project, Language language) throws IOException, Builder.NotCompiled {
    this.project = project;
    this.language = language;
    SourceFile entry = project.entryPoint();
    all =
        Stream.of(
                Stream.of(entry),
                project.harness().stream(),
                project.files().stream()
                    .sorted(
                        Comparator.comparing(this::isData)
                            .thenComparingInt(file -> -entry.closeness(file))))
            .flatMap(files -> files)
            .distinct()
            .toList();
    top = SourceFile.commonFolder(all);
    addEntryPoint(entry);
    for (SourceFile file : all.subList(1, all.size())) {
      add(file, read(file));
      if (isData(file)) {
        addData(file);
      }
    }
    SourceFile solution = project.solution();
    if (solution != null) {
      addSolution(solution);
    }
  }

  /**
   * Python would load a file that has two names twice, so its own name becomes an alias, for the
   * student's other files that import it.
   */
  private void addSolution(SourceFile solution) throws IOException {
    if (language.isPython()) {
      Copy alias = copy(solution, PYTHON_ALIAS.getBytes(UTF_8));
      copies.replaceAll((path, copy) -> copy.file.equals(solution) ? alias : copy);
    }
    String path = folderOf(entryPath()) + Harness.SOLUTION + language.suffixes().get(0);
    copies.put(path, copy(solution, Files.readAllBytes(solution.content())));
  }

  private boolean isData(SourceFile file) {
    return !file.isCode(languages) && !isJar(file);
  }

  /**
   * An author may have run the program in the entry point's folder or in any above it, so a file
   * gets its path from each of those. Where two have one path, the nearer file wins.
   */
  private void addData(SourceFile file) throws IOException {
    byte[] saved = Files.readAllBytes(file.content());
    Copy copy = new Copy(file, saved, Sha256.of(saved));
    int depth = SourceFile.commonFolder(List.of(file, project.entryPoint())).size();
    for (; depth >= top.size(); depth--) {
      String path = String.join("/", file.path().subList(depth, file.path().size()));
      if (isUsable(path, data.keySet())) {
        data.putIfAbsent(path, copy);
      }
    }
  }

  /**
   * Whether a file can have this path beside these others. A file and a folder cannot share one.
   */
  private static boolean isUsable(String path, Set<String> others) {
    return path.getBytes(UTF_8).length <= MAX_PATH_BYTES
        && Stream.of(path.split("/"))
            .allMatch(part -> part.getBytes(UTF_8).length <= MAX_NAME_BYTES && !part.contains("\0"))
        && others.stream()
            .noneMatch(other -> other.startsWith(path + "/") || path.startsWith(other + "/"));
  }

  /**
   * An object file or a class that was handed in could be used in place of its source, so a
   * compiler gets no binary file of a student's. Python gets all but .pyc and .so, for programs
   * that look for data beside their sources.
   */
  private boolean isHiddenFromCompiler(SourceFile file, byte[] saved) {
    return isData(file)
        && !project.harness().contains(file)
        && (language.isPython() ? file.name().matches("(?s).*\\.(pyc|so)") : isBinary(saved));
  }

  private static boolean isBinary(byte[] saved) {
    return new String(saved, ISO_8859_1).contains("\0");
  }

  private void addEntryPoint(SourceFile entry) throws IOException, Builder.NotCompiled {
    byte[] saved = read(entry);
    String text = new String(withoutEditorMarks(saved), ISO_8859_1);
    if (saved.length > bytesLeft) {
      throw new Builder.NotCompiled("it is larger than the limit of 16 MiB", "");
    } else if (text.contains("\0")) {
      throw new Builder.NotCompiled("it is not plain text. If it is UTF-16, save it as UTF-8", "");
    } else if (text.isBlank()) {
      throw new Builder.NotCompiled("it is empty. Save it in your editor first", "");
    }
    add(entry, saved);
    if (copies.isEmpty()) {
      throw new Builder.NotCompiled("its name, or that of a folder above it, is too long", "");
    }
  }

  private byte[] read(SourceFile file) throws IOException {
    try (InputStream in = Files.newInputStream(file.content())) {
      return in.readNBytes(bytesLeft + 1);
    }
  }

  /**
   * A file that cannot be given to the compiler is left out, and the compiler says so if it is
   * needed.
   */
  private void add(SourceFile file, byte[] saved) {
    String path = pathOf(file, saved);
    if (!isUsable(path, copies.keySet())
        || isHiddenFromCompiler(file, saved)
        || saved.length > bytesLeft
        || (language.isJava() && file.describesAPackage())) {
      return;
    }
    bytesLeft -= saved.length;
    Copy first = copies.putIfAbsent(path, copy(file, saved));
    SourceFile entry = project.entryPoint();
    // A harness's class must not stand in for a student's class of that name in a file with another
    // name.
    if (first != null
        && !first.file.equals(entry)
        && (project.harness().contains(first.file)
            ? !file.describesAPackage() && !first.file.contentHash().equals(file.contentHash())
            : entry.closeness(first.file) == entry.closeness(file))) {
      rivals.put(path, file);
    }
  }

  private Copy copy(SourceFile file, byte[] saved) {
    return new Copy(file, isBinary(saved) ? saved : withoutEditorMarks(saved), Sha256.of(saved));
  }

  private boolean isJar(SourceFile file) {
    return file.name().endsWith(".jar") && project.harness().contains(file);
  }

  private String pathOf(SourceFile file, byte[] saved) {
    String stem = file.stem();
    String extension = language.suffixes().get(0);
    if (language.isJava() && isInLanguage(file)) {
      return all.size() == 1
          ? JavaNames.path(saved, language, "Main")
          : FOLDER + JavaNames.path(saved, language, stem);
    } else if (language.isJava() && isJar(file)) {
      return JARS + file.name();
    }
    // A compiler goes by the extension, and takes .C for C++. A lone source gets a neutral name,
    // since one such as random.py would hide a standard module.
    boolean isLone =
        all.stream().filter(this::isInLanguage).limit(2).count() == 1
            && project.harness().isEmpty();
    // A harness's entry point gets a name that no file of the student's can have.
    String start = project.startsInHarness() ? HARNESS_ENTRY_POINT : isLone ? "solution" : stem;
    String name = file.equals(project.entryPoint()) ? start + extension : file.name();
    // A Python package keeps the name of its folder, in which a dot would be read as a separator.
    int skipped = language.isPython() ? Math.max(0, top.size() - 1) : top.size();
    List<String> folders = file.folder().subList(skipped, file.folder().size());
    return all.size() == 1
        ? name
        : FOLDER
            + folders.stream()
                .map(folder -> (language.isPython() ? folder.replace('.', '_') : folder) + "/")
                .collect(joining())
            + name;
  }

  private boolean isInLanguage(SourceFile file) {
    return language.isSource(file.name());
  }

  /** Drops a byte-order mark, and the Ctrl-Z with which DOS ended a file. */
  private static byte[] withoutEditorMarks(byte[] saved) {
    return new String(saved, ISO_8859_1)
        .replaceAll("^\u00ef\u00bb\u00bf|\\x1a$", "")
        .getBytes(ISO_8859_1);
  }

  private static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  String entryPath() {
    return copies.keySet().iterator().next();
  }

  boolean startsInHarness() {
    return project.startsInHarness();
  }

  boolean isOfHarness(String path) {
    return project.harness().contains(fileAt(path));
  }

  Set<String> paths() {
    return copies.keySet();
  }

  List<String> helperPaths() {
    Set<SourceFile> helpers = new HashSet<>(project.helpers());
    // A solution is there under two names, and a linker must get it only once.
    return copies.keySet().stream()
        .filter(
            path ->
                language.isPython() ? helpers.contains(fileAt(path)) : helpers.remove(fileAt(path)))
        .limit(MAX_HELPERS)
        .toList();
  }

  String textAt(String path) {
    return new String(requireNonNull(copies.get(path)).text, ISO_8859_1);
  }

  SourceFile fileAt(String path) {
    return requireNonNull(copies.get(path)).file;
  }

  /** The content of the data files, by their paths in the archive. */
  Map<String, byte[]> dataByPath() {
    Map<String, byte[]> content = new HashMap<>();
    data.forEach((path, copy) -> content.put(DataFiles.FOLDER + path, copy.text));
    return content;
  }

  Stream<SourceFile> dataFiles() {
    return data.values().stream().map(Copy::file);
  }

  /** The folders in which the compiler is to look for files, nearest first. */
  List<String> folders() {
    Set<String> folders = new LinkedHashSet<>();
    for (String path : copies.keySet()) {
      for (String folder = folderOf(path);
          folder.startsWith(FOLDER);
          folder = folderOf(folder.substring(0, folder.length() - 1))) {
        folders.add(language.isJava() ? FOLDER : folder);
      }
    }
    return List.copyOf(folders);
  }

  /** Refuses a build that has read one of two files that could equally have been meant. */
  void checkUnambiguous(Set<String> read) {
    rivals.forEach(
        (path, rival) -> {
          if (read.contains(path)) {
            throw Compilation.ambiguous(fileAt(path), rival);
          }
        });
  }

  /**
   * The paths of the files that make the program what it is: the harness, and those that the
   * compiler has read.
   */
  Set<String> partsOfProgram(Set<String> read) {
    // Python reads its files only when it runs, and some file systems do not show what was read.
    boolean mayNeedAny = language.isPython() || !read.contains(entryPath());
    return copies.keySet().stream()
        .filter(path -> mayNeedAny || read.contains(path) || isOfHarness(path))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  Source.Origin origin(String label, Set<String> parts) {
    SortedMap<String, String> hashes = new TreeMap<>();
    Set<String> mentioned = new LinkedHashSet<>();
    for (String path : parts) {
      Copy copy = requireNonNull(copies.get(path));
      hashes.put(path, copy.sha256);
      mentioned.addAll(Program.fileNamesIn(copy.text));
    }
    data.forEach((path, copy) -> hashes.put(DataFiles.FOLDER + path, copy.sha256));
    String sha256 =
        hashes.size() == 1 ? hashes.values().iterator().next() : Sha256.of(hashes.toString());
    Map<String, String> ownNames = new TreeMap<>();
    copies.forEach(
        (path, copy) -> ownNames.put(path.substring(folderOf(path).length()), copy.file.name()));
    ownNames.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
    return new Source.Origin(label, sha256, List.copyOf(mentioned), ownNames);
  }

  /** For an empty folder. Each file is marked as never read. */
  void writeTo(Path folder) throws IOException {
    for (Map.Entry<String, Copy> copy : copies.entrySet()) {
      Path file = folder.resolve(copy.getKey());
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, copy.getValue().text, StandardOpenOption.CREATE_NEW);
      Files.setAttribute(file, "lastAccessTime", FileTime.fromMillis(0));
    }
  }

  /**
   * The files that have been read since they were written to this folder. So the compiler itself
   * says which files a program uses. Where a file system keeps no access times, helpers get rows of
   * their own, which errs on the safe side.
   */
  Set<String> readIn(Path folder) throws IOException {
    Set<String> read = new HashSet<>();
    for (String path : copies.keySet()) {
      if (Files.readAttributes(folder.resolve(path), BasicFileAttributes.class, NOFOLLOW_LINKS)
              .lastAccessTime()
              .toMillis()
          > 0) {
        read.add(path);
      }
    }
    return read;
  }
}
