package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.language.Languages;
import clocksaudit.program.project.Candidates;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import clocksaudit.program.trial.EntryPointTrial;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the one program in an author's work, and builds it with the user's options and harness. */
final class ProgramFinder implements Closeable {
  private static final int MAX_NAMES_LISTED = 10;

  /** Trying every one of more candidates than this would take too long. */
  private static final int MAX_CANDIDATES = 10;

  final Languages languages = Languages.load();
  final Unpacker unpacker = new Unpacker(languages::isSource);
  final Harness harness;
  private final ProgramOptions options;
  private final @Nullable EntryPointTrial trial;

  /** A program, and the files that could have started one too. */
  record Choice(Project project, List<SourceFile> setAside) {
    /** A sentence that names those files, or nothing. */
    String note() {
      return setAside.isEmpty()
          ? ""
          : "Set aside: %s."
              .formatted(
                  Text.list(setAside.stream().map(file -> quoted(file.path())).toList(), "and"));
    }
  }

  /** The problem is null if it is yet to be found out. */
  ProgramFinder(ProgramOptions options, @Nullable Problem problem)
      throws IOException, InterruptedException {
    this.options = options;
    String name = options.settings().harness();
    harness = name == null ? Harness.none(languages) : Harness.read(unpacker, name, languages);
    trial = problem == null ? null : new EntryPointTrial(problem, options.timeLimit(), this::build);
    for (Project alone : harness.withEmptySolutions()) {
      GivenOptions.require(
          trial != null,
          "With a harness that has an entry point, name the problem with --problem or --puzzle.");
      GivenOptions.require(
          !requireNonNull(trial).solves(alone),
          "The harness answers right without any student's files, so every student would pass. Remove the solution that was left in %s."
              .formatted(Text.quote(String.valueOf(name))));
    }
  }

  Builder.Built build(Project project, String label)
      throws IOException, InterruptedException, Builder.NotCompiled {
    return options.build(project, label, languages.of(project.entryPoint().name()));
  }

  /**
   * The program among one author's files.
   *
   * @throws BadInputException if there is none, or it is in doubt which it is
   */
  Choice choose(Unpacker.Found found) throws IOException, InterruptedException {
    if (!found.unusable().isEmpty()) {
      Unpacker.PassedOver file = found.unusable().get(0);
      throw new BadInputException(
          "%s was not read, because %s. Put one ordinary, readable file in its place."
              .formatted(quoted(file.path()), file.reason()));
    }
    List<Project> candidates = harness.programsFor(found.files());
    GivenOptions.require(
        candidates.size() < 2,
        "It has sources in several of the harness's languages. Keep those of one.");
    if (candidates.isEmpty()) {
      candidates =
          Candidates.ofOneAuthor(found.files(), languages).stream().map(harness::addTo).toList();
    }
    if (candidates.isEmpty()) {
      throw new BadInputException(whyNone(found));
    }
    Optional<Project> chosen =
        candidates.size() == 1
            ? Optional.of(candidates.get(0))
            : trial == null || candidates.size() > MAX_CANDIDATES
                ? Optional.empty()
                : trial.choose(candidates);
    List<SourceFile> entryPoints =
        new ArrayList<>(candidates.stream().map(Project::entryPoint).toList());
    if (chosen.isEmpty()) {
      throw new BadInputException(
          "It holds several programs, and it is not clear which is meant: %s. For the tool to choose, all must compile and end in time, and exactly one must give an answer. Keep just the solution%s."
              .formatted(
                  listed(entryPoints.stream().map(SourceFile::path).toList()),
                  trial == null ? ", or name the problem with --problem" : ""));
    }
    entryPoints.remove(chosen.get().entryPoint());
    return new Choice(chosen.get(), entryPoints);
  }

  private String whyNone(Unpacker.Found found) {
    List<List<String>> files =
        Stream.concat(
                found.files().stream().map(SourceFile::path),
                found.skipped().stream().map(Unpacker.PassedOver::path))
            .filter(path -> !path.isEmpty() && !path.get(path.size() - 1).startsWith("."))
            .toList();
    if (files.isEmpty()) {
      return "It is empty.";
    }
    List<String> names = files.stream().map(path -> path.get(path.size() - 1)).toList();
    String remedy = "A source file ends in %s.".formatted(Text.list(languages.suffixes(), "or"));
    if (names.stream().anyMatch(languages::isSource)) {
      remedy =
          "None of its sources has a main function. If they are meant to be called, give --harness.";
    } else if (names.stream()
        .anyMatch(name -> name.matches("(?si).*\\.(tar|t?gz|bz2|xz|rar|7z)"))) {
      remedy = "Only zips are opened, so unpack that archive in its place.";
    } else if (names.stream().anyMatch(name -> name.matches("(?si).*\\.\\w{1,4}\\.txt"))) {
      remedy = "If that is a source, remove .txt from its name.";
    }
    return "It holds no program, only %s. %s".formatted(listed(files), remedy);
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
