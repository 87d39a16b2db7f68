package clocksaudit.program.project;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One program: its entry point, and the helpers that it needs.
 *
 * @param files the entry point first
 * @param top how many folders all its files have in common
 * @param buildArgs what tells the compiler of the helpers
 */
public record Project(List<SourceFile> files, int top, List<String> buildArgs) {
  public SourceFile entryPoint() {
    return files.get(0);
  }

  /** A file's path within the program. */
  public String pathOf(SourceFile file) {
    return String.join("/", file.path().subList(top, file.path().size()));
  }

  /**
   * What names this program and none of the others on a command line: its file, or the folder that
   * holds its files. Nothing does if that folder holds another program, or is not on disk.
   */
  public Optional<String> argument(List<Project> all) {
    String label = entryPoint().label();
    if (files.size() == 1) {
      return Optional.of(label);
    }
    String inside = "/" + pathOf(entryPoint());
    if (!label.endsWith(inside)) {
      return Optional.empty();
    }
    String folder = label.substring(0, label.length() - inside.length());
    long programsInFolder =
        all.stream().filter(each -> each.entryPoint().label().startsWith(folder + "/")).count();
    return programsInFolder == 1 ? Optional.of(folder) : Optional.empty();
  }

  /**
   * The programs among these files. If A needs B, then B is a helper, unless only B has a main
   * function. If each needs the other, B is a helper only when A has a main function and B does
   * not. Every other source is an entry point, unless it is a test of another.
   */
  public static List<Project> among(List<SourceFile> files) {
    List<Code> all = files.stream().map(Code::new).toList();
    Folders folders = new Folders(all);
    Map<Code, Set<Code>> needs = new LinkedHashMap<>();
    for (Code code : all) {
      if (!SourceFile.isHeader(code.file.name())
          && !Dependencies.of(code.file).isNeverEntryPoint(code)) {
        needs.put(code, withAllItNeeds(code, folders));
      }
    }
    // Otherwise a test would be judged in place of the solution that it imports.
    needs.entrySet().removeIf(program -> isTest(program.getKey(), program.getValue()));
    Set<Code> helpers = new HashSet<>();
    needs.forEach(
        (user, needed) ->
            needed.stream()
                .filter(
                    other ->
                        needs.getOrDefault(other, Set.of()).contains(user)
                            ? hasMain(user) && !hasMain(other)
                            : hasMain(user) || !hasMain(other))
                .forEach(helpers::add));
    return needs.entrySet().stream()
        .filter(program -> !helpers.contains(program.getKey()))
        .map(program -> of(List.copyOf(program.getValue()), folders))
        .toList();
  }

  /**
   * Whether a source tests one of the files that it needs. A name such as test.cpp is not enough,
   * since a solution may have it too.
   */
  private static boolean isTest(Code code, Set<Code> needed) {
    return needed.stream()
        .filter(other -> !other.equals(code))
        .anyMatch(
            other ->
                code.usesATestFramework()
                    || (code.file.isNamedAsATest()
                        && Dependencies.of(other.file).canRunAlone(other)));
  }

  private static boolean hasMain(Code code) {
    return Dependencies.of(code.file).hasMain(code);
  }

  private static Set<Code> withAllItNeeds(Code entry, Folders folders) {
    Set<Code> program = new LinkedHashSet<>(List.of(entry));
    Deque<Code> unread = new ArrayDeque<>(program);
    while (!unread.isEmpty()) {
      Dependencies.of(entry.file).needs(unread.remove(), entry, folders).stream()
          .filter(program::add)
          .forEach(unread::add);
    }
    return program;
  }

  private static Project of(List<Code> program, Folders folders) {
    List<SourceFile> files = program.stream().map(code -> code.file).toList();
    if (files.size() == 1) {
      return new Project(files, files.get(0).folder().size(), List.of());
    }
    List<String> shared = files.get(0).folder();
    for (SourceFile file : files) {
      while (!startsWith(file.folder(), shared)) {
        shared = shared.subList(0, shared.size() - 1);
      }
    }
    List<String> top = shared;
    // The dot keeps a name from being read as an option. A folder that holds none of the files has
    // no path.
    Function<List<String>, String> built =
        path ->
            startsWith(path, top) && files.stream().anyMatch(file -> startsWith(file.path(), path))
                ? "./" + String.join("/", path.subList(top.size(), path.size()))
                : "";
    return new Project(
        files, top.size(), Dependencies.of(files.get(0)).buildArgs(program, built, folders));
  }

  private static boolean startsWith(List<String> path, List<String> start) {
    return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
  }
}
