package clocksaudit.grade;

import clocksaudit.program.build.Builder;
import clocksaudit.program.command.Command;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import clocksaudit.solvers.ProgramFinder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a class, once its program has been built or has turned out not to be buildable.
 *
 * @param label the path of its source or of the student's work, as the user would write it
 * @param choice null if no program was found
 */
public record Submission(
    String label,
    @Nullable String student,
    ProgramFinder.@Nullable Choice choice,
    Outcome outcome) {
  /** What came of the build. */
  sealed interface Outcome {}

  public record Compiled(Builder.Built built) implements Outcome {}

  /**
   * Work that was not built.
   *
   * @param reason what was found, and what the teacher can do
   * @param identity what decided that: the hashes of the files that did not compile, or else the
   *     reason
   */
  public record NotRun(Grades.Verdict verdict, String reason, String identity) implements Outcome {
    static NotRun notGraded(String reason) {
      return new NotRun(Grades.Verdict.NOT_GRADED, reason, reason);
    }
  }

  static Submission notGraded(String label, @Nullable String student, String reason) {
    return new Submission(label, student, null, NotRun.notGraded(reason));
  }

  /**
   * Why one author's work has no verdict. The failure is the work's own only if a known good
   * program still runs.
   *
   * @throws UnfinishedException if the machine is at fault
   */
  static String reasonFor(Throwable failure) throws IOException, InterruptedException {
    if (failure instanceof BadInputException refusal) {
      return refusal.getMessage() + "\n" + refusal.quoted();
    } else if (failure instanceof Unpacker.Refused) {
      return notOpened(failure.getMessage());
    }
    Command.checkMachine();
    return "It could not be read or built.\n" + Text.reason(failure) + ".";
  }

  static String notOpened(@Nullable String why) {
    return "It was not opened. Ask for a new zip with only the source files.\nThe reason is that %s."
        .formatted(why);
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
    } catch (IOException | RuntimeException | StackOverflowError e) {
      outcome = NotRun.notGraded(reasonFor(e));
    }
    return new Submission(label, student, choice, outcome);
  }

  private static String identity(ProgramFinder finder, Project project) throws IOException {
    List<Object> parts = new ArrayList<>(List.of(finder.languages.of(project.entryPoint().name())));
    for (List<SourceFile> files :
        List.of(
            project.files(), project.harness(), Stream.ofNullable(project.solution()).toList())) {
      for (SourceFile file : files) {
        parts.add(file.joinedPath() + " " + Sha256.ofFiles(List.of(file.content())));
      }
    }
    return parts.toString();
  }

  /** The author's data files, and the sources that its program is known to use. */
  public Set<SourceFile> used() {
    Set<SourceFile> used =
        new HashSet<>(outcome instanceof Compiled compiled ? compiled.built.used() : Set.of());
    if (choice != null) {
      Optional.ofNullable(choice.file()).ifPresent(used::add);
      choice.project().harness().forEach(used::remove);
    }
    return used;
  }

  /**
   * What names this program and no other on a command line: its file, or the folder that holds its
   * files. It is empty if no one folder holds just this program.
   */
  public Optional<String> argument(List<Submission> all) {
    if (choice == null) {
      return Optional.empty();
    }
    Set<SourceFile> files = used();
    if (files.size() == 1 && choice.file() != null) {
      return Optional.of(choice.file().label());
    }
    List<SourceFile> own = new ArrayList<>(files);
    own.addAll(student == null ? List.of() : choice.project().files());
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
