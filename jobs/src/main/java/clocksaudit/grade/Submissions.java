package clocksaudit.grade;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.project.Candidates;
import clocksaudit.program.project.Download;
import clocksaudit.program.project.Entry;
import clocksaudit.program.project.EntryAdvice;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.project.Unpacker;
import clocksaudit.progress.Progress;
import clocksaudit.solvers.ProgramFinder;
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

/** Finds the rows of a class among what a user named, and builds their programs on all cores. */
public final class Submissions {
  private static final int MAX_ROWS = 2000;

  private final ProgramFinder finder;
  private final Progress progress;
  private final Interruption interruption;
  private final List<Submission> rows = new ArrayList<>();
  private final List<Grades.Skipped> skipped = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final Set<String> students = new HashSet<>();
  private final List<List<SourceFile>> works = new ArrayList<>();

  public Submissions(ProgramFinder finder, Progress progress, Interruption interruption) {
    this.finder = finder;
    this.progress = progress;
    this.interruption = interruption;
  }

  public List<Submission> rows() {
    return rows;
  }

  public List<Grades.Skipped> skipped() {
    return skipped;
  }

  /** Values of --entry that would give more students a verdict, or none. */
  public List<String> betterEntries() {
    return rows.stream().allMatch(row -> row.choice() != null)
        ? List.of()
        : new EntryAdvice(works, finder.harness).betterThan(finder.entries);
  }

  /**
   * Adds a row for each student. Whatever goes wrong with one student's work costs only that row.
   */
  public void addStudents(List<Download> downloads) throws IOException, InterruptedException {
    checkRoomFor(downloads.stream().mapToInt(download -> download.works().size()).sum());
    List<Callable<Submission>> tasks = new ArrayList<>();
    for (Download download : downloads) {
      download.skipped().forEach(this::skip);
      for (Download.Work work : download.works()) {
        String student = Text.unique(work.student(), name -> !students.add(name));
        String label = work.entry().label();
        try {
          Unpacker.Found found = finder.unpacker.search(work.entry(), Unpacker.Scope.SUBMISSION);
          found.skipped().forEach(this::skip);
          works.add(found.files());
          ProgramFinder.Choice choice = finder.choose(found);
          String named = choice.file() == null ? label : choice.file().label();
          tasks.add(() -> Submission.build(finder, choice, named, student));
        } catch (Unpacker.Refused | IOException | RuntimeException | StackOverflowError e) {
          Submission row = Submission.notGraded(label, student, Submission.reasonFor(e));
          tasks.add(() -> row);
        }
      }
    }
    finder.checkHarness(works.stream().flatMap(List::stream).toList());
    rows.addAll(runAll(tasks));
  }

  /** Adds a row for each program, and for each source that no program uses. */
  public void addPrograms(List<Entry> inputs) throws IOException, InterruptedException {
    for (Entry top : inputs) {
      Unpacker.Found found;
      try {
        found = finder.unpacker.search(top, Unpacker.Scope.JOB);
      } catch (Unpacker.Refused e) {
        throw new BadInputException(
            "Cannot grade %s: %s.".formatted(Text.quote(top.label()), e.getMessage()), e);
      }
      Stream.concat(found.skipped().stream(), found.unusable().stream()).forEach(this::skip);
      finder.checkHarness(found.files());
      addProgramsAmong(found.files());
      found
          .refusedZips()
          .forEach(
              zip ->
                  rows.add(
                      Submission.notGraded(zip.label(), null, Submission.notOpened(zip.reason()))));
    }
  }

  private void addProgramsAmong(List<SourceFile> files) throws IOException, InterruptedException {
    Harness harness = finder.harness;
    List<SourceFile> sources = Candidates.sources(harness.studentsSources(files), finder.languages);
    List<SourceFile> runByHarness = sources.stream().filter(harness::hasEntryPointFor).toList();
    checkRoomFor(runByHarness.size());
    List<SourceFile> rest =
        files.stream()
            .filter(
                file -> !finder.languages.isSource(file.name()) || !harness.hasEntryPointFor(file))
            .toList();
    Map<SourceFile, Submission> built = new HashMap<>();
    Map<SourceFile, ProgramFinder.Choice> projects = new LinkedHashMap<>();
    Candidates.ofManyAuthors(rest, finder.languages)
        .forEach(project -> projects.put(project.entryPoint(), wholeProgram(project)));
    runByHarness.forEach(source -> projects.put(source, alone(source)));
    buildEach(projects, built);

    Set<SourceFile> used = new HashSet<>(projects.keySet());
    built.values().forEach(row -> used.addAll(row.used()));
    projects.clear();
    sources.stream()
        .filter(source -> !used.contains(source))
        .forEach(source -> projects.put(source, alone(source)));
    buildEach(projects, built);
    used.addAll(projects.keySet());
    files.stream()
        .filter(file -> !used.contains(file) && !file.isCode(finder.languages))
        .forEach(file -> skipped.add(new Grades.Skipped(file.label(), Unpacker.NOT_A_SOURCE)));
    sources.stream()
        .filter(built::containsKey)
        .forEach(source -> rows.add(requireNonNull(built.get(source))));
  }

  private ProgramFinder.Choice wholeProgram(Project project) {
    return finder.choice(finder.harness.addTo(project), project.entryPoint(), project.files());
  }

  private ProgramFinder.Choice alone(SourceFile source) {
    return finder.choice(finder.harness.programFor(source, List.of(source)), source, List.of());
  }

  /** A source that was named twice is built once. */
  private void buildEach(
      Map<SourceFile, ProgramFinder.Choice> projects, Map<SourceFile, Submission> built)
      throws IOException, InterruptedException {
    List<SourceFile> sources = new ArrayList<>();
    List<Callable<Submission>> tasks = new ArrayList<>();
    for (Map.Entry<SourceFile, ProgramFinder.Choice> project : projects.entrySet()) {
      if (seen.add(project.getKey().content().toRealPath())) {
        sources.add(project.getKey());
        tasks.add(
            () -> Submission.build(finder, project.getValue(), project.getKey().label(), null));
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
    BadInputException.require(
        rows.size() + more <= MAX_ROWS,
        "That is too much for one job: the limit is %s."
            .formatted(Text.count(MAX_ROWS, "program")));
  }

  private void skip(Unpacker.PassedOver file) {
    skipped.add(new Grades.Skipped(file.label(), file.reason()));
  }
}
