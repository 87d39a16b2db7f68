package clocksaudit.cli;

import clocksaudit.program.project.Entry;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import clocksaudit.report.Grades;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a class, as found among what a user named, and the files that were passed over. */
final class Submissions {
  private static final int MAX_ROWS = 2000;
  private static final int MAX_NAMES_LISTED = 5;

  private final Unpacker unpacker;
  private final Map<String, Submission> rows = new LinkedHashMap<>();
  private final Set<Path> seen = new HashSet<>();
  private final List<Grades.Skipped> skipped = new ArrayList<>();

  /** A row of the class. No other has its label. The student is null unless rows are students. */
  sealed interface Submission {
    String label();

    @Nullable String student();

    /** What names it for the command {@code run}, or null if nothing does. */
    default @Nullable String argument() {
      return null;
    }
  }

  record OneProgram(
      String label, @Nullable String student, Project project, @Nullable String argument)
      implements Submission {}

  /** The reason says what was found, and what the teacher can do. */
  record Ungradable(String label, @Nullable String student, String reason) implements Submission {}

  Submissions(Unpacker unpacker, List<String> names, boolean byStudent) throws IOException {
    this.unpacker = unpacker;
    Students students = new Students();
    Set<Path> named = new HashSet<>();
    for (String name : names) {
      Entry top = unpacker.named(name);
      boolean isNew = !Files.exists(Path.of(name)) || named.add(Path.of(name).toRealPath());
      if (isNew && !byStudent) {
        addPrograms(top);
      } else if (isNew) {
        for (Students.Work work : students.in(top, skipped)) {
          addStudent(work.student(), work.entry());
        }
      }
    }
    GivenOptions.require(
        !rows.isEmpty(),
        "There are no %s in %s."
            .formatted(
                byStudent ? "students' files" : "source files",
                Text.list(names.stream().map(Text::quote).toList(), "or")));
  }

  List<Submission> rows() {
    return List.copyOf(rows.values());
  }

  List<Grades.Skipped> skipped() {
    return skipped;
  }

  private void addPrograms(Entry top) throws IOException {
    Unpacker.Found found;
    try {
      found = unpacker.search(top, Unpacker.Limits.JOB);
    } catch (Unpacker.Refused e) {
      throw new BadInputException(
          "Cannot grade %s: %s.".formatted(Text.quote(top.label()), e.getMessage()), e);
    }
    List<Project> programs = programsIn(found);
    for (Project project : programs) {
      if (seen.add(project.entryPoint().content().toRealPath())) {
        addProgram(null, project, programs);
      }
    }
    found.unusable().forEach(this::skip);
    found
        .refusedZips()
        .forEach(
            zip -> add(zip.label(), label -> new Ungradable(label, null, tooMuch(zip.reason()))));
  }

  private void addProgram(@Nullable String student, Project project, List<Project> all) {
    String argument = project.argument(all).orElse(null);
    add(project.entryPoint().label(), label -> new OneProgram(label, student, project, argument));
  }

  private List<Project> programsIn(Unpacker.Found found) {
    found.skipped().forEach(this::skip);
    List<Project> programs = Project.among(found.files());
    Set<SourceFile> used =
        programs.stream().flatMap(program -> program.files().stream()).collect(Collectors.toSet());
    found.files().stream()
        .filter(file -> !used.contains(file))
        .forEach(file -> skipped.add(new Grades.Skipped(file.label(), "no program needs it")));
    return programs;
  }

  private void addStudent(String student, Entry work) throws IOException {
    String reason;
    try {
      Unpacker.Found found = unpacker.search(work, Unpacker.Limits.SUBMISSION);
      List<Project> programs = programsIn(found);
      if (programs.size() == 1 && found.unusable().isEmpty()) {
        addProgram(student, programs.get(0), programs);
        return;
      }
      reason = whyNotOne(found, programs);
    } catch (Unpacker.Refused e) {
      reason = tooMuch(String.valueOf(e.getMessage()));
    }
    String why = reason;
    add(work.label(), label -> new Ungradable(label, student, why));
  }

  private static String tooMuch(String why) {
    return "It was not opened, because %s. Just the source files must be handed in again."
        .formatted(why);
  }

  private static String whyNotOne(Unpacker.Found found, List<Project> programs) {
    if (!found.unusable().isEmpty()) {
      Unpacker.PassedOver file = found.unusable().get(0);
      return "%s was not read, because %s. Put one ordinary, readable file in its place, and grade again."
          .formatted(quoted(file.path()), file.reason());
    } else if (programs.size() > 1) {
      return "It holds several programs: %s. Remove all but one, and grade again."
          .formatted(entryPoints(programs));
    }
    List<List<String>> files =
        Stream.concat(
                found.files().stream().map(SourceFile::path),
                found.skipped().stream().map(Unpacker.PassedOver::path))
            .filter(path -> !path.isEmpty() && !path.get(path.size() - 1).startsWith("."))
            .toList();
    if (files.isEmpty()) {
      return "It is empty. The source file must be handed in again.";
    }
    boolean misnamed =
        files.stream()
            .anyMatch(path -> path.get(path.size() - 1).matches("(?si).*\\.\\w{1,4}\\.txt"));
    return "It holds no program, only %s. %s"
        .formatted(
            listed(files),
            misnamed
                ? "If that is a source, remove .txt from its name, and grade again."
                : "The source file must be handed in again.");
  }

  static String entryPoints(List<Project> programs) {
    return listed(programs.stream().map(program -> program.entryPoint().path()).toList());
  }

  private static String listed(List<List<String>> paths) {
    List<String> names =
        new ArrayList<>(paths.stream().limit(MAX_NAMES_LISTED).map(Submissions::quoted).toList());
    if (paths.size() > MAX_NAMES_LISTED) {
      names.add(Text.count(paths.size() - MAX_NAMES_LISTED) + " more");
    }
    return Text.list(names, "and");
  }

  private static String quoted(List<String> path) {
    return "'" + Text.brief(String.join("/", path), 200) + "'";
  }

  private void add(String wanted, Function<String, Submission> row) {
    GivenOptions.require(
        rows.size() < MAX_ROWS,
        "That is too much for one job: the limit is %s."
            .formatted(Text.count(MAX_ROWS, "program")));
    String label = Text.unique(wanted, rows::containsKey);
    rows.put(label, row.apply(label));
  }

  private void skip(Unpacker.PassedOver file) {
    skipped.add(new Grades.Skipped(file.label(), file.reason()));
  }
}
