package clocksaudit.program.trial;

import clocksaudit.order.SpecialStates;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.program.Program;
import clocksaudit.program.judge.JudgedRun;
import clocksaudit.program.launch.RunResult;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Looks for the reason why a program fails its first states, by trying it under other settings. */
public final class OptionSearch {

  private static final int SPECIAL_STATES_TRIED = 8;

  private static final int MAX_FILE_NAMES = 4;

  /**
   * A program that is given the wrong input often hangs, so each trial begins with less patience.
   */
  private static final Duration FIRST_PATIENCE = Duration.ofMillis(1500);

  private static final Duration LONGER_LIMIT = Duration.ofSeconds(5);

  private final Referee referee;
  private final Problem problem;
  private final Program program;
  private final Duration givenLimit;
  private final Experiment experiment;
  private final Distances distances;

  public OptionSearch(
      Problem problem,
      Distances distances,
      Program program,
      Duration timeLimit,
      Experiment experiment) {
    this.referee = new Referee(problem, distances);
    this.problem = problem;
    this.program = program;
    this.givenLimit = timeLimit;
    this.experiment = experiment;
    this.distances = distances;
  }

  /**
   * Runs the trials.
   *
   * @param failing some states that failed, which other settings must also pass
   * @param others other problems that the program may have been written for
   */
  public Optional<Advice> advise(long[] edges, long[] failing, List<Problem> others)
      throws IOException, InterruptedException {
    Duration timeLimit = givenLimit;
    FirstStates first =
        watch(LongStream.of(edges).filter(state -> referee.distance(state) == 1).toArray());
    List<Channels> channels = channels(experiment.runner().filesMade());
    if (first == FirstStates.RIGHT_BUT_REJECTED) {
      // More lenient options might pass the program, but its judge would not.
      return Optional.empty();
    } else if (first == FirstStates.RIGHT) {
      // If it passes as it is, the fault comes and goes, and a trial that passes would prove
      // nothing.
      return statesPassed(problem, timeLimit, failing) > 0
          ? Optional.empty()
          : firstThatPasses(variants(channels, List.of()), timeLimit, failing);
    } else if (first == FirstStates.TOO_SLOW && timeLimit.compareTo(LONGER_LIMIT) < 0) {
      Optional<Advice> slower = firstThatPasses(Set.of(problem), LONGER_LIMIT, failing);
      if (slower.isPresent()) {
        return slower;
      }
    }
    ProblemSearch search =
        new ProblemSearch(
            experiment,
            program,
            others.stream().filter(other -> !other.name().equals(problem.name())).toList());
    // The search comes first because it is quick, and the trials of other options may use up the
    // time.
    List<ProblemSearch.Trial> fitting = search.fitting(ProblemSearch.SHORT_LIMITS.get(0));
    Optional<Advice> passed = firstThatPasses(variants(channels, others), timeLimit, failing);
    return passed
        .or(
            () ->
                fitting.stream()
                    .findFirst()
                    .map(
                        trial ->
                            new Advice(
                                trial.problem(), timeLimit, Advice.Basis.FITS, trial.right())))
        .or(
            () ->
                search
                    .withFileMentioned()
                    .map(
                        trial ->
                            new Advice(
                                trial.problem(), timeLimit, Advice.Basis.NAMES_THE_INPUT_FILE, 0)));
  }

  private Optional<Advice> firstThatPasses(
      Set<Problem> variants, Duration timeLimit, long[] failing)
      throws IOException, InterruptedException {
    for (Problem variant : variants) {
      int passed = statesPassed(variant, timeLimit, failing);
      if (passed > 0) {
        return Optional.of(new Advice(variant, timeLimit, Advice.Basis.PASSED_A_TRIAL, passed));
      }
    }
    return Optional.empty();
  }

  /** What a program does on the states one move from solved. */
  private enum FirstStates {
    RIGHT,
    RIGHT_BUT_REJECTED,
    TOO_SLOW,
    WRONG
  }

  private FirstStates watch(long[] states) throws IOException, InterruptedException {
    int rightOutputs = 0;
    for (long state : states) {
      JudgedRun run = experiment.run(referee, givenLimit, state);
      if (run.result().ending() == RunResult.Ending.TIMED_OUT) {
        return FirstStates.TOO_SLOW;
      } else if (run.isAllRight()) {
        return FirstStates.RIGHT;
      } else if (referee.judgeOutput(state, run.result().output()) == null) {
        rightOutputs++;
      }
    }
    return rightOutputs == states.length ? FirstStates.RIGHT_BUT_REJECTED : FirstStates.WRONG;
  }

  /** The likeliest first: as given, the files that it made or names, and the usual ones. */
  private List<Channels> channels(List<String> made) {
    List<String> named = program.mentionedFiles();
    String stem = problem.puzzle().name().replaceAll("\\W", "");
    List<String> outputs =
        fileNames(
            made,
            named.stream()
                .filter(name -> !name.matches("(?i)inp(ut)?\\..*|in\\..*|.*\\.inp?"))
                .toList());
    List<String> inputs =
        fileNames(
            named.stream()
                .filter(
                    name ->
                        !made.contains(name)
                            && !name.matches("(?i)out(put)?\\..*|.*\\.(out|ans|sol|res)"))
                .toList(),
            made.stream().map(name -> name.replaceFirst("out", "in")).toList());
    Set<Channels> channels = new LinkedHashSet<>(List.of(problem.channels()));
    for (String reads : inputs) {
      outputs.forEach(writes -> channels.add(new Channels(reads, writes)));
      channels.add(new Channels(reads, null));
    }
    outputs.forEach(writes -> channels.add(new Channels(null, writes)));
    channels.add(Channels.STANDARD);
    channels.add(new Channels(Text.head(stem, 40) + ".in", Text.head(stem, 40) + ".out"));
    channels.add(new Channels("input.txt", "output.txt"));
    channels.removeIf(Channels::shareAFile);
    return List.copyOf(channels);
  }

  private static List<String> fileNames(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream())
        .filter(Channels::isBareName)
        .distinct()
        .limit(MAX_FILE_NAMES)
        .toList();
  }

  /** Those that differ least come first. */
  private Set<Problem> variants(List<Channels> channels, List<Problem> others) {
    List<Problem> formats = new ArrayList<>(List.of(problem));
    if (problem.format() instanceof PlainFormat plain) {
      for (boolean stream : List.of(plain.stream(), !plain.stream())) {
        for (Notation notation : List.of(plain.notation(), plain.notation().other())) {
          formats.add(problem.with(new PlainFormat(plain.puzzle(), notation, stream)));
        }
      }
      List.copyOf(formats)
          .forEach(variant -> formats.add(variant.with(variant.rules().with(Rules.Ties.ANY))));
    } else if (!others.isEmpty()
        && PuzzleFile.BUNDLED.has(problem.puzzle().name())
        && PuzzleFile.load(problem.puzzle().name()).equals(problem.puzzle())) {
      formats.add(Problem.of(problem.puzzle()));
    }
    Set<Problem> variants = new LinkedHashSet<>();
    formats.stream()
        .limit(3)
        .forEach(format -> channels.forEach(way -> variants.add(format.with(way))));
    variants.addAll(formats);
    variants.addAll(others);
    Stream.concat(formats.stream(), others.stream())
        .forEach(format -> channels.forEach(way -> variants.add(format.with(way))));
    variants.remove(problem);
    variants.removeIf(variant -> !variant.canBeAskedFor());
    return variants;
  }

  /** How many states were tried, if the program got all right, and otherwise 0. */
  private int statesPassed(Problem variant, Duration timeLimit, long[] failing)
      throws IOException, InterruptedException {
    if (experiment.isLate()) {
      return 0;
    }
    Distances found =
        variant.distanceKey().equals(problem.distanceKey())
            ? distances
            : ProblemSearch.distancesOf(variant);
    Referee judge = new Referee(variant, found);
    StateSpace space = new StateSpace(variant);
    boolean limitRaised = timeLimit.compareTo(givenLimit) > 0;
    Duration patience =
        limitRaised ? timeLimit : Collections.min(List.of(timeLimit, FIRST_PATIENCE));
    if (!experiment.run(judge, patience, space.oneMoveAway()).isAllRight()) {
      return 0;
    }
    SpecialStates special = new SpecialStates(space, found);
    long[] states =
        Stream.of(
                LongStream.of(special.edges()),
                LongStream.of(special.varied()).limit(SPECIAL_STATES_TRIED),
                LongStream.of(variant.puzzle().equals(problem.puzzle()) ? failing : new long[0])
                    .filter(space::isAsked))
            .flatMapToLong(some -> some)
            .distinct()
            .toArray();
    boolean passes = true;

    int cases = variant.format().cases();
    for (int from = 0; passes && from < states.length; from += cases) {
      passes =
          experiment
              .run(
                  judge,
                  timeLimit,
                  Arrays.copyOfRange(states, from, Math.min(states.length, from + cases)))
              .isAllRight();
    }
    return passes ? states.length : 0;
  }
}
