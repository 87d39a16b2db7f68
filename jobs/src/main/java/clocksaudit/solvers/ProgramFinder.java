package clocksaudit.solvers;

import static java.util.Objects.requireNonNull;

import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.language.Languages;
import clocksaudit.program.project.FileChoice;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import clocksaudit.program.trial.HarnessTrial;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the one program in an author's work, and builds it with the user's options and harness. */
public final class ProgramFinder implements Closeable {
  private static final int MAX_NAMES_LISTED = 10;

  public final Languages languages = Languages.load();
  public final Unpacker unpacker = new Unpacker(languages::isSource);
  public final Harness harness;
  public final List<String> entries;
  private final ProgramSettings settings;

  /**
   * A program to grade.
   *
   * @param file the author's file that is graded, or null if the harness names what it uses
   * @param note names the files that the harness has replaced, or is empty
   */
  public record Choice(Project project, @Nullable SourceFile file, String note) {}

  /** The problem is null if it is yet to be found out. */
  public ProgramFinder(ProgramSettings settings, @Nullable Problem problem)
      throws IOException, InterruptedException {
    this.settings = settings;
    String name = settings.harness();
    entries = settings.entries();
    harness =
        name == null
            ? Harness.none(languages)
            : Harness.read(unpacker, name, settings.given(), languages);
    for (Project alone : harness.withEmptySolutions()) {
      BadInputException.require(
          problem != null,
          "With a harness that has an entry point, name the problem with --problem or --puzzle.");
      BadInputException.require(
          !solves(alone, requireNonNull(problem)),
          "The harness answers right without any student's files, so every student would pass. Remove the solution that was left in %s."
              .formatted(Text.quote(String.valueOf(name))));
    }
  }

  private boolean solves(Project project, Problem problem)
      throws IOException, InterruptedException {
    try {
      return HarnessTrial.solves(
          build(project, "the harness").source(), problem, settings.timeLimit());
    } catch (Builder.NotCompiled needsAStudentsFiles) {
      return false;
    }
  }

  /** Refuses a harness whose files would be graded in place of any of these students' files. */
  public void checkHarness(List<SourceFile> files) {
    List<String> names =
        harness.clashesWith(files).stream().map(SourceFile::name).distinct().sorted().toList();
    if (!names.isEmpty()) {
      throw new BadInputException(
          "The harness has its own version of %s, which students have written too. Remove a model solution from the harness. If a file is yours, and is to replace theirs, add: %s"
              .formatted(
                  Text.list(names.stream().map(Text::quote).toList(), "and"),
                  Text.command(
                      names.stream().flatMap(name -> Stream.of("--given", name)).toList())));
    }
  }

  public Builder.Built build(Project project, String label)
      throws IOException, InterruptedException, Builder.NotCompiled {
    return settings.build(project, label, languages.of(project.entryPoint().name()));
  }

  /**
   * The program among one author's files.
   *
   * @throws BadInputException if there is none, or it is in doubt which it is. Its message is the
   *     same for all works with that trouble, and its quoted line names this work's files
   */
  public Choice choose(Unpacker.Found found) {
    if (!found.unusable().isEmpty()) {
      Unpacker.PassedOver file = found.unusable().get(0);
      throw new BadInputException(
          "A file was not read, because %s. Put one ordinary, readable file in its place."
              .formatted(file.reason()),
          "That file is %s.".formatted(quoted(file.path())));
    }
    List<SourceFile> work = found.files();
    FileChoice choice = FileChoice.of(work, harness, entries);
    if (choice instanceof FileChoice.Chosen chosen) {
      return choice(harness.programFor(chosen.file(), work), chosen.file(), work);
    } else if (choice instanceof FileChoice.LeftToHarness left) {
      return choice(harness.calling(left.entryPoint(), work, null), null, work);
    }
    throw refusal((FileChoice.Doubt) choice, found);
  }

  /** The choice of a program that was made from these files. */
  public Choice choice(Project project, @Nullable SourceFile file, List<SourceFile> work) {
    List<List<String>> replaced = harness.replacedIn(work).stream().map(SourceFile::path).toList();
    return new Choice(
        project,
        file,
        replaced.isEmpty()
            ? ""
            : "The harness's own version replaced %s.".formatted(listed(replaced)));
  }

  private BadInputException refusal(FileChoice.Doubt doubt, Unpacker.Found found) {
    List<List<String>> files =
        doubt.candidates().isEmpty()
            ? Stream.concat(
                    found.files().stream().map(SourceFile::path),
                    found.skipped().stream().map(Unpacker.PassedOver::path))
                .filter(path -> !path.isEmpty() && !path.get(path.size() - 1).startsWith("."))
                .toList()
            : doubt.candidates().stream().map(SourceFile::path).toList();
    String why =
        switch (doubt.cause()) {
          case NO_SOURCE -> whyNoSource(files);
          case NO_ENTRY_POINT ->
              "No source except tests has a main function. Name one with --entry, or if they are meant to be called, give --harness.";
          case SEVERAL_CANDIDATES ->
              "It is not clear which file is the solution. Name it with --entry.";
          case SEVERAL_LANGUAGES ->
              "It has sources in several of the harness's languages. Name the solution with --entry.";
          case ENTRY_MISSING -> "It has no source that --entry names. Add another --entry.";
          case ENTRY_TWICE ->
              "It has several files that --entry names. Add --entry FOLDER/NAME before the other --entry options.";
        };
    return new BadInputException(why, files.isEmpty() ? "" : "It has %s.".formatted(listed(files)));
  }

  private String whyNoSource(List<List<String>> files) {
    List<String> names = files.stream().map(path -> path.get(path.size() - 1)).toList();
    if (files.isEmpty()) {
      return "It is empty.";
    } else if (names.stream().anyMatch(languages::isSource)) {
      return "It holds no source of the student's own.";
    } else if (names.stream()
        .anyMatch(name -> name.matches("(?si).*\\.(tar|t?gz|bz2|xz|rar|7z)"))) {
      return "It holds no source. Only zips are opened, so unpack that archive in its place.";
    } else if (names.stream().anyMatch(name -> name.matches("(?si).*\\.\\w{1,4}\\.txt"))) {
      return "It holds no source. If one was saved as text, remove .txt from its name.";
    }
    return "It holds no source. A source file ends in %s."
        .formatted(Text.list(languages.suffixes(), "or"));
  }

  private static String listed(List<List<String>> paths) {
    List<String> names =
        new ArrayList<>(paths.stream().limit(MAX_NAMES_LISTED).map(ProgramFinder::quoted).toList());
    if (paths.size() > MAX_NAMES_LISTED) {
      names.add(Text.count(paths.size() - MAX_NAMES_LISTED) + " more");
    }
    return Text.list(names, "and");
  }

  private static String quoted(List<String> path) {
    return "'" + Text.brief(String.join("/", path), 200) + "'";
  }

  @Override
  public void close() throws IOException {
    unpacker.close();
  }
}
