package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.build.Builder;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.report.Grades;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One row of a class, once its program has been built or has turned out not to be buildable.
 *
 * @param label the path of its source or of the student's work, as the user would write it
 * @param project null if no program was found
 * @param note names the files that were set aside, or is empty
 */
record Submission(
    String label,
    @Nullable String student,
    @Nullable Project project,
    String note,
    Outcome outcome) {
  /** What came of the build. */
  sealed interface Outcome {}

  record Compiled(Builder.Built built) implements Outcome {}

  /**
   * Work that was not built.
   *
   * @param reason what was found, and what the teacher can do
   * @param identity what decided that: the hashes of the files that did not compile, or else the
   *     reason
   */
  record NotRun(Grades.Verdict verdict, String reason, String identity) implements Outcome {
    static NotRun notGraded(String reason) {
      return new NotRun(Grades.Verdict.NOT_GRADED, reason, reason);
    }
  }

  static Submission notGraded(String label, @Nullable String student, String reason) {
    return new Submission(label, student, null, "", NotRun.notGraded(reason));
  }

  /** Why one author's work has no verdict. A failure of our own disk or machine is thrown again. */
  static String reasonFor(Throwable failure) {
    if (failure instanceof UnfinishedException || failure instanceof UncheckedIOException) {
      throw (RuntimeException) failure;
    }
    return failure instanceof BadInputException refusal
        ? refusal.getMessage() + "\n" + refusal.quoted()
        : "Cannot build it: " + Text.reason(failure) + ".";
  }

  static Submission build(
      ProgramFinder finder, ProgramFinder.Choice choice, String label, @Nullable String student)
      throws IOException, InterruptedException {
    Outcome outcome;
    try {
      outcome = new Compiled(finder.build(choice.project(), label));
    } catch (Builder.NotCompiled e) {
      String why = String.valueOf(e.getMessage());
      outcome =
          new NotRun(
              Grades.Verdict.NOT_COMPILED,
              Character.toUpperCase(why.charAt(0)) + why.substring(1) + ".\n" + e.messages(),
              identity(finder, choice.project()));
    } catch (RuntimeException | StackOverflowError e) {
      outcome = NotRun.notGraded(reasonFor(e));
    }
    return new Submission(label, student, choice.project(), choice.note(), outcome);
  }

  private static String identity(ProgramFinder finder, Project project) throws IOException {
    List<Object> parts = new ArrayList<>(List.of(finder.languages.of(project.entryPoint().name())));
    for (List<SourceFile> files : List.of(project.files(), project.harness())) {
      for (SourceFile file : files) {
        parts.add(file.joinedPath() + " " + Sha256.ofFiles(List.of(file.content())));
      }
    }
    return parts.toString();
  }

  /** The author's files that its program is known to use. */
  Set<SourceFile> used() {
    Set<SourceFile> used =
        new HashSet<>(outcome instanceof Compiled compiled ? compiled.built.used() : Set.of());
    if (project != null) {
      used.add(project.entryPoint());
      Optional.ofNullable(project.solution()).ifPresent(used::add);
      project.harness().forEach(used::remove);
    }
    return used;
  }

  /**
   * What names this program and no other on a command line: its file, or the folder that holds its
   * files. It is empty if no one folder holds just this program.
   */
  Optional<String> argument(List<Submission> all) {
    Set<SourceFile> files = used();
    if (files.size() <= 1
        && (project == null || !project.startsInHarness() || project.solution() != null)) {
      return files.stream().findFirst().map(SourceFile::label);
    }
    List<SourceFile> own = student == null ? List.copyOf(files) : requireNonNull(project).files();
    int depth = own.isEmpty() ? 0 : SourceFile.commonFolder(own).size();
    Set<String> folders = new HashSet<>();
    for (SourceFile file : own) {
      String inside = "/" + String.join("/", file.path().subList(depth, file.path().size()));
      folders.add(
          file.label().endsWith(inside)
              ? file.label().substring(0, file.label().length() - inside.length())
              : "");
    }
    return folders.stream()
        .findFirst()
        .filter(folder -> folders.size() == 1 && !folder.isEmpty())
        .filter(
            folder ->
                student != null
                    || all.stream().filter(row -> row.label.startsWith(folder + "/")).count() == 1);
  }
}
