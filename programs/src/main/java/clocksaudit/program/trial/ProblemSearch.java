package clocksaudit.program.trial;

import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.program.Program;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Works out which problem a program was written for, even if it has a bug. A problem fits if the
 * program is right on at least half of the boards of its {@link ProblemTrial}.
 *
 * <p>A variant is the given problem with another notation, number of cases or files.
 */
public final class ProblemSearch {
  /**
   * A program that is given the wrong input often hangs, so all problems are first tried with short
   * limits.
   */
  private static final List<Duration> SHORT_LIMITS =
      List.of(Duration.ofMillis(250), Duration.ofMillis(1500));

  /**
   * If this many problems in a row time out, the program is slow to start, and the limit is too
   * short.
   */
  private static final int TIME_OUTS_OF_A_SLOW_START = 6;

  private static final int MAX_FILE_NAMES = 2;
  private static final String INPUT_NAMES = "(?i)inp(ut)?\\..*|in\\..*|.*\\.inp?";
  private static final String OUTPUT_NAMES = "(?i)out(put)?\\..*|.*\\.(out|ans|sol|res)";

  /** A cache for all the programs of a job. Only bundled problems are in it, so it stays small. */
  private static final Map<Object, Distances> DISTANCES = new ConcurrentHashMap<>();

  private final Experiment experiment;
  private final Program program;
  private final Duration timeLimit;
  private final Problem given;
  private final List<ProblemTrial> trials = new ArrayList<>();

  /**
   * The candidates are the given problem, the variants of its format and files, and the bundled
   * problems.
   */
  public ProblemSearch(
      Experiment experiment,
      Program program,
      Duration timeLimit,
      Problem given,
      Distances distances,
      List<Problem> bundled) {
    this.experiment = experiment;
    this.program = program;
    this.timeLimit = timeLimit;
    this.given = given;
    List<Long> boards = ProblemTrial.boardsOf(given, distances);
    variants()
        .forEach(variant -> trials.add(new ProblemTrial(new Referee(variant, distances), boards)));
    for (Problem problem : bundled.stream().filter(this::isWorthTrying).toList()) {
      Distances own =
          DISTANCES.computeIfAbsent(
              problem.distanceKey(), key -> DistanceMethod.Standard.quickly(problem));
      trials.add(new ProblemTrial(new Referee(problem, own), ProblemTrial.boardsOf(problem, own)));
    }
    trials.sort(Comparator.comparing(trial -> !isNamed(trial)));
  }

  /**
   * Exploring a graph takes seconds, so one is tried only if the program's file is named after it.
   */
  private boolean isWorthTrying(Problem problem) {
    String file = new File(program.label()).getName().toLowerCase(Locale.ROOT);
    return !problem.name().equals(given.name())
        && (!problem.puzzle().isGraph() || file.contains(problem.name().replaceFirst("-.*", "")));
  }

  /** Those that differ least come first. */
  private List<Problem> variants() {
    List<Problem> formats = new ArrayList<>(List.of(given));
    if (given.format() instanceof PlainFormat plain) {
      for (Notation notation : List.of(plain.notation(), plain.notation().other())) {
        for (boolean stream : List.of(plain.stream(), !plain.stream())) {
          formats.add(given.with(new PlainFormat(plain.puzzle(), notation, stream)));
        }
      }
    } else if (PuzzleFile.BUNDLED.has(given.puzzle().name())
        && PuzzleFile.load(given.puzzle().name()).equals(given.puzzle())
        && given.rules().equals(Problem.of(given.puzzle()).rules())) {
      formats.add(Problem.of(given.puzzle()));
    }
    Set<Problem> variants = new LinkedHashSet<>(formats);
    for (String reads : fileNamesExcept(OUTPUT_NAMES)) {
      for (String writes : fileNamesExcept(INPUT_NAMES)) {
        Channels channels =
            new Channels(reads.isEmpty() ? null : reads, writes.isEmpty() ? null : writes);
        formats.forEach(format -> variants.add(format.with(channels)));
      }
    }
    return variants.stream()
        .filter(variant -> variant.isExpressibleAsOptions() && !variant.channels().shareAFile())
        .toList();
  }

  /**
   * The first files that the program mentions whose names do not match the pattern, and an empty
   * name for its standard stream.
   */
  private List<String> fileNamesExcept(String excluded) {
    return Stream.concat(
            program.mentionedFiles().stream()
                .filter(name -> Channels.isBareName(name) && !name.matches(excluded))
                .limit(MAX_FILE_NAMES),
            Stream.of(""))
        .toList();
  }

  /** Whether the program's name or text points to this problem. */
  public boolean isNamed(ProblemTrial trial) {
    return hasItsNumber(trial) || namesItsFile(trial);
  }

  private boolean hasItsNumber(ProblemTrial trial) {
    String number = trial.problem().name().replaceAll("\\D", "");
    return !number.isEmpty()
        && List.of(new File(program.label()).getName().split("\\D+")).contains(number);
  }

  private boolean namesItsFile(ProblemTrial trial) {
    String input = trial.problem().definition().channels().reads();
    return input != null && program.mentionedFiles().contains(input);
  }

  /**
   * Tries the candidates, and returns those that fit best. If time runs out first, there are none.
   */
  public List<ProblemTrial> findFitting() throws IOException, InterruptedException {
    // A slow program might not get through all the candidates.
    List<ProblemTrial> fitting = fittingAmong(trials.stream().filter(this::hasItsNumber).toList());
    if (fitting.isEmpty()) {
      fitting = fittingAmong(trials);
    }
    return experiment.isLate() ? List.of() : fitting;
  }

  private List<ProblemTrial> fittingAmong(List<ProblemTrial> some)
      throws IOException, InterruptedException {
    List<Duration> limits =
        Stream.concat(
                SHORT_LIMITS.stream().filter(limit -> limit.compareTo(timeLimit) < 0),
                Stream.of(timeLimit))
            .toList();
    for (int round = 0;
        round < limits.size() && some.stream().noneMatch(ProblemTrial::fits);
        round++) {
      tryAll(some, limits.get(round), round + 1 == limits.size());
    }
    // A fault that needs several cases must not be missed because of a chance time-out.
    tryAll(
        some.stream().filter(trial -> isMultiCaseFormOfAFittingProblem(trial.problem())).toList(),
        timeLimit,
        true);
    return narrowed(some.stream().filter(ProblemTrial::fits).toList());
  }

  private boolean isMultiCaseFormOfAFittingProblem(Problem problem) {
    return problem.format().cases() > 1
        && trials.stream()
            .anyMatch(trial -> trial.fits() && haveTheSameInput(problem, trial.problem()));
  }

  /**
   * Each problem goes on until its result is certain, or until it has had more time-outs than right
   * answers.
   */
  private void tryAll(List<ProblemTrial> some, Duration limit, boolean isLastRound)
      throws IOException, InterruptedException {
    int started = 0;
    for (ProblemTrial trial : some) {
      int timeOutsBefore = trial.timeOuts();
      while (trial.isOpen()
          && !experiment.isLate()
          && trial.timeOuts() - timeOutsBefore <= trial.right()) {
        trial.tryNext(experiment, limit);
      }
      if (++started >= TIME_OUTS_OF_A_SLOW_START
          && !isLastRound
          && some.stream().allMatch(each -> each.tried() == 0)) {
        return;
      }
    }
  }

  /**
   * Keeps the problems whose number of cases suits the program, and prefers a named problem to a
   * variant.
   */
  private List<ProblemTrial> narrowed(List<ProblemTrial> all)
      throws IOException, InterruptedException {
    List<ProblemTrial> many = new ArrayList<>();
    List<ProblemTrial> single = new ArrayList<>();
    for (ProblemTrial trial : all) {
      if (trial.problem().format().cases() == 1) {
        single.add(trial);
      } else if (all.size() > 1 && trial.readsManyCases(experiment, timeLimit)) {
        many.add(trial);
      }
    }
    List<ProblemTrial> suited = !many.isEmpty() ? many : !single.isEmpty() ? single : all;
    List<ProblemTrial> named =
        suited.stream().filter(trial -> !isVariant(trial.problem())).toList();
    return named.isEmpty() ? suited.stream().limit(1).toList() : named;
  }

  private boolean isVariant(Problem problem) {
    return !problem.equals(given)
        && (problem.isPlain() || problem.definition().equals(given.definition()));
  }

  /**
   * After {@link #findFitting}: the problem whose answers its outputs were most like. A tie goes to
   * one whose input file it names.
   */
  public ProblemTrial findNearest() throws IOException, InterruptedException {
    double best = trials.stream().mapToDouble(ProblemTrial::likeness).max().orElseThrow();
    List<ProblemTrial> nearest = trials.stream().filter(trial -> trial.likeness() == best).toList();
    return (best == 0 || experiment.isLate() ? nearest : narrowed(nearest)).get(0);
  }

  /**
   * For a program that has failed the given problem: another that it was more likely written for.
   */
  public Optional<Advice> findAdvice() throws IOException, InterruptedException {
    // If the given problem fits, only one with fewer cases could suit the program better.
    List<ProblemTrial> fitting =
        fittingAmong(
            trials.stream().filter(trial -> haveTheSameInput(trial.problem(), given)).toList());
    if (fitting.isEmpty()) {
      fitting = fittingAmong(trials);
    }
    if (experiment.isLate() && !fitting.isEmpty()) {
      return Optional.empty();
    } else if (fitting.isEmpty()) {
      return trials.stream()
          .filter(trial -> trials.stream().allMatch(each -> each.right() == 0))
          .filter(
              trial ->
                  namesItsFile(trial) && !trial.problem().definition().equals(given.definition()))
          .findFirst()
          .map(trial -> new Advice(trial.problem(), Advice.Basis.NAMES_THE_INPUT_FILE));
    }
    ProblemTrial best = fitting.get(0);
    boolean givenFits =
        trials.stream().anyMatch(trial -> trial.problem().equals(given) && trial.fits());
    return givenFits && best.problem().format().cases() >= given.format().cases()
        ? Optional.empty()
        : Optional.of(new Advice(best.problem(), Advice.Basis.FITS));
  }

  /** Whether both have the same boards, in the same symbols and from the same place. */
  private static boolean haveTheSameInput(Problem one, Problem other) {
    return one.puzzle().equals(other.puzzle())
        && one.format().symbols().equals(other.format().symbols())
        && one.channels().equals(other.channels());
  }
}
