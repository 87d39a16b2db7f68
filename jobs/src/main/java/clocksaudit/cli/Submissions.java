package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.project.Candidates;
import clocksaudit.program.project.Download;
import clocksaudit.program.project.Entry;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import clocksaudit.progress.Progress;
import clocksaudit.report.Grades;
import clocksaudit.spark.Interruption;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a class among what a user named, and builds their programs on all cores. */
final class Submissions {
  private static final int MAX_ROWS = 2000;

  private final ProgramFinder finder;
  private final Progress progress;
  private final Interruption interruption;
  private final List<Submission> rows = new ArrayList<>();
  private final List<Grades.Skipped> skipped = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final Set<String> students = new HashSet<>();

  Submissions(ProgramFinder finder, Progress progress, Interruption interruption) {
    this.finder = finder;
    this.progress = progress;
    this.interruption = interruption;
  }

  List<Submission> rows() {
    return rows;
  }

  List<Grades.Skipped> skipped() {
    return skipped;
  }

  /** Adds a row for each student. */
  void addStudents(List<Download> downloads) throws IOException, InterruptedException {
    checkRoomFor(downloads.stream().mapToInt(download -> download.works().size()).sum());
    List<Callable<Submission>> tasks = new ArrayList<>();
    List<List<SourceFile>> files = new ArrayList<>();
    for (Download download : downloads) {
      download.skipped().forEach(this::skip);
      for (Download.Work work : download.works()) {
        String student = Text.unique(work.student(), name -> !students.add(name));
        try {
          Unpacker.Found found = finder.unpacker.search(work.entry(), Unpacker.Scope.SUBMISSION);
          found.skipped().forEach(this::skip);
          tasks.add(() -> ofStudent(student, work.entry().label(), found));
          files.add(found.files());
        } catch (Unpacker.Refused e) {
          tasks.add(
              () ->
                  Submission.notGraded(
                      work.entry().label(), student, notOpenedMessage(e.getMessage())));
          files.add(List.of());
        }
      }
    }
    List<Submission> built = runAll(tasks);
    for (int i = 0; i < built.size(); i++) {
      if (built.get(i).outcome() instanceof Submission.Compiled) {
        skipUnused(files.get(i), built.get(i).used());
      }
    }
    rows.addAll(built);
  }

  private Submission ofStudent(String student, String workLabel, Unpacker.Found found)
      throws IOException, InterruptedException {
    ProgramFinder.Choice choice;
    try {
      choice = finder.choose(found);
    } catch (RuntimeException | StackOverflowError e) {
      return Submission.notGraded(workLabel, student, Submission.reasonFor(e));
    }
    Project project = choice.project();
    SourceFile named = project.startsInHarness() ? project.solution() : project.entryPoint();
    return Submission.build(finder, choice, named == null ? workLabel : named.label(), student);
  }

  /** Adds a row for each program, and for each source that no program uses. */
  void addPrograms(List<Entry> inputs) throws IOException, InterruptedException {
    for (Entry top : inputs) {
      Unpacker.Found found;
      try {
        found = finder.unpacker.search(top, Unpacker.Scope.JOB);
      } catch (Unpacker.Refused e) {
        throw new BadInputException(
            "Cannot grade %s: %s.".formatted(Text.quote(top.label()), e.getMessage()), e);
      }
      Stream.concat(found.skipped().stream(), found.unusable().stream()).forEach(this::skip);
      addProgramsAmong(found.files());
      found
          .refusedZips()
          .forEach(
              zip ->
                  rows.add(
                      Submission.notGraded(zip.label(), null, notOpenedMessage(zip.reason()))));
    }
  }

  private void addProgramsAmong(List<SourceFile> files) throws IOException, InterruptedException {
    Harness harness = finder.harness;
    List<SourceFile> sources = Candidates.sources(files, finder.languages);
    List<SourceFile> runByHarness = sources.stream().filter(harness::hasEntryPointFor).toList();
    checkRoomFor(runByHarness.size());
    List<SourceFile> rest = files.stream().filter(file -> !runByHarness.contains(file)).toList();
    Map<SourceFile, Submission> built = new HashMap<>();
    Map<SourceFile, Project> projects = new LinkedHashMap<>();
    Candidates.ofManyAuthors(rest, finder.languages)
        .forEach(project -> projects.put(project.entryPoint(), harness.addTo(project)));
    runByHarness.forEach(
        source -> projects.put(source, harness.programsFor(List.of(source)).get(0)));
    buildEach(projects, built);

    Set<SourceFile> used = new HashSet<>(projects.keySet());
    built.values().forEach(row -> used.addAll(row.used()));
    projects.clear();
    sources.stream()
        .filter(source -> !used.contains(source))
        .forEach(source -> projects.put(source, harness.addTo(Project.alone(source))));
    buildEach(projects, built);
    used.addAll(projects.keySet());
    skipUnused(files, used);
    sources.stream()
        .filter(built::containsKey)
        .forEach(source -> rows.add(requireNonNull(built.get(source))));
  }

  /** A source that was named twice is built once. */
  private void buildEach(Map<SourceFile, Project> projects, Map<SourceFile, Submission> built)
      throws IOException, InterruptedException {
    List<SourceFile> sources = new ArrayList<>();
    List<Callable<Submission>> tasks = new ArrayList<>();
    for (Map.Entry<SourceFile, Project> project : projects.entrySet()) {
      if (seen.add(project.getKey().content().toRealPath())) {
        sources.add(project.getKey());
        tasks.add(
            () ->
                Submission.build(
                    finder,
                    new ProgramFinder.Choice(project.getValue(), List.of()),
                    project.getKey().label(),
                    null));
      }
    }
    checkRoomFor(built.size() + tasks.size());
    List<Submission> results = runAll(tasks);
    IntStream.range(0, results.size()).forEach(i -> built.put(sources.get(i), results.get(i)));
  }

  private List<Submission> runAll(List<Callable<Submission>> tasks)
      throws IOException, InterruptedException {
    progress.begin("Building", tasks.size());
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<Submission> results = new ArrayList<>();
      for (Future<Submission> task : tasks.stream().map(threads::submit).toList()) {
        results.add(task.get());
        interruption.check();
        progress.advance(1);
      }
      return results;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof UnfinishedException ours
          ? ours
          : new UnfinishedException("Cannot build the programs: " + Text.reason(e) + ".", e);
    } finally {
      threads.shutdownNow();
      boolean unused = threads.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  private void checkRoomFor(int more) {
    GivenOptions.require(
        rows.size() + more <= MAX_ROWS,
        "That is too much for one job: the limit is %s."
            .formatted(Text.count(MAX_ROWS, "program")));
  }

  private static String notOpenedMessage(@Nullable String why) {
    return "It was not opened, because %s. Ask for a new zip with only the source files."
        .formatted(why);
  }

  private void skipUnused(List<SourceFile> files, Set<SourceFile> used) {
    for (SourceFile file : files) {
      if (!used.contains(file) && !file.describesAPackage()) {
        boolean isCode = finder.languages.isSource(file.name()) || SourceFile.isHeader(file.name());
        skipped.add(
            new Grades.Skipped(
                file.label(), isCode ? "no program needs it" : Unpacker.NOT_A_SOURCE));
      }
    }
  }

  private void skip(Unpacker.PassedOver file) {
    skipped.add(new Grades.Skipped(file.label(), file.reason()));
  }
}
