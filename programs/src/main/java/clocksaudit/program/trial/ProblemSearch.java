package clocksaudit.program.trial;

import clocksaudit.order.SpecialStates;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.program.judge.JudgedAnswer;
import clocksaudit.program.launch.RunResult;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.tally.Reversal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which problem a program was written for, even if it has a bug. A problem fits if the
 * program is right on at least half of a few states whose answers all differ.
 */
public final class ProblemSearch {
  private static final int NEAR_STATES = 6;
  private static final int FAR_STATES = 2;

  /**
   * A program that is given the wrong input often hangs, so all problems are first tried with short
   * limits.
   */
  static final List<Duration> SHORT_LIMITS =
      List.of(Duration.ofMillis(250), Duration.ofMillis(1500));

  /** After this many time-outs and no right answer, a problem waits for the next, longer limit. */
  private static final int MAX_TIMEOUTS = 2;

  /** A cache for all the programs of a job. Only bundled problems are tried, so it stays small. */
  private static final Map<Object, Distances> DISTANCES = new ConcurrentHashMap<>();

  private final Experiment experiment;
  private final Program program;
  private final List<Trial> trials = new ArrayList<>();
  private final Trial first;

  /** How a program has done on one problem. */
  public static final class Trial {
    private final Referee referee;
    private final List<Long> untried;
    private final int size;
    private int right;
    private int wrong;
    private @Nullable RunResult lastRun;

    private Trial(Problem problem, Distances distances) {
      referee = new Referee(problem, distances);
      untried = variedStates(referee, new SpecialStates(new StateSpace(problem), distances));
      size = untried.size();
    }

    public Problem problem() {
      return referee.problem();
    }

    public int right() {
      return right;
    }

    /**
     * How many states it answered or crashed on. The trial ends as soon as its result is certain.
     */
    public int tried() {
      return right + wrong;
    }

    public boolean fits() {
      return 2 * right >= size;
    }

    private boolean isOpen() {
      return !fits() && 2 * wrong <= size;
    }
  }

  public ProblemSearch(Experiment experiment, Program program, List<Problem> problems) {
    this.experiment = experiment;
    this.program = program;
    problems.forEach(problem -> trials.add(new Trial(problem, distancesOf(problem))));
    first = trials.get(0);
    trials.sort(Comparator.comparing(trial -> !namesItsFile(program, trial.problem())));
  }

  static Distances distancesOf(Problem bundled) {
    return DISTANCES.computeIfAbsent(
        bundled.distanceKey(), key -> DistanceMethod.Standard.quickly(bundled));
  }

  /**
   * One state for each of the smallest and the largest distances. An unsolvable state is the
   * farthest.
   */
  static List<Long> variedStates(Referee referee, SpecialStates special) {
    NavigableMap<Integer, Long> byDistance = new TreeMap<>();
    Stream.of(special.varied(), special.edges())
        .flatMapToLong(LongStream::of)
        .forEach(state -> byDistance.putIfAbsent(referee.distance(state), state));
    byDistance.remove(0);
    List<Long> states = new ArrayList<>(byDistance.values());
    if (states.size() > NEAR_STATES + FAR_STATES) {
      states.subList(NEAR_STATES, states.size() - FAR_STATES).clear();
    }
    return states;
  }

  private static boolean namesItsFile(Program program, Problem problem) {
    String input = problem.definition().channels().reads();
    return input != null && program.mentionedFiles().contains(input);
  }

  /** Tries the problems, and returns those that fit. */
  public List<Trial> fitting(Duration timeLimit) throws IOException, InterruptedException {
    List<Duration> limits =
        Stream.concat(
                SHORT_LIMITS.stream().filter(limit -> limit.compareTo(timeLimit) < 0),
                Stream.of(timeLimit))
            .toList();
    for (Duration limit : limits) {
      for (Trial trial : trials) {
        continueTrial(trial, limit);
      }
      if (trials.stream().anyMatch(Trial::fits)) {
        break;
      }
    }
    List<Trial> fitting = trials.stream().filter(Trial::fits).toList();
    List<Trial> narrowed = new ArrayList<>();
    for (Trial trial : fitting) {
      if (fitting.size() > 1 && !stopsAfterOneCase(trial, timeLimit)) {
        narrowed.add(trial);
      }
    }
    return narrowed.isEmpty() ? fitting : narrowed;
  }

  /** Two problems may differ only in that one has many cases in its input. */
  private boolean stopsAfterOneCase(Trial trial, Duration timeLimit)
      throws IOException, InterruptedException {
    long state = new StateSpace(trial.problem()).oneMoveAway();
    if (trial.problem().format().cases() == 1) {
      return false;
    }
    // Silence after the last line end reads as an answer of no moves.
    List<JudgedAnswer> answers = experiment.run(trial.referee, timeLimit, state, state).answers();
    return answers.size() == 1 || (answers.size() == 2 && answers.get(1).answer().count() == 0);
  }

  /**
   * After {@link #fitting}: the problems of which it got more states right than a constant answer
   * could, or whose input file it names.
   */
  public List<Trial> possible() {
    return trials.stream()
        .filter(trial -> trial.right > 1 || namesItsFile(program, trial.problem()))
        .toList();
  }

  /**
   * After {@link #fitting}: a run on a state of the first problem, to show what the program does.
   */
  public Optional<RunResult> firstRun() {
    return Optional.ofNullable(first.lastRun);
  }

  /** A problem whose input file the program names, if there is one. */
  Optional<Trial> withFileMentioned() {
    return trials.stream().filter(trial -> namesItsFile(program, trial.problem())).findFirst();
  }

  private void continueTrial(Trial trial, Duration limit) throws IOException, InterruptedException {
    int timeouts = 0;
    for (Long state : List.copyOf(trial.untried)) {
      if (!trial.isOpen()
          || experiment.isLate()
          || (timeouts == MAX_TIMEOUTS && trial.right == 0)) {
        return;
      }
      RunResult run = experiment.run(trial.referee, limit, state).result();
      trial.lastRun = run;
      // It counts as right even if its tie-break, spacing or exit status is wrong, since it still
      // shows which problem the program is for.
      MismatchKind kind = trial.referee.judgeOutput(state, run.output());
      if (kind == null
          || kind == MismatchKind.NOT_LOWEST
          || Stream.of(Reversal.values())
              .anyMatch(reversal -> reversal.explains(trial.referee, state, run.output()))) {
        trial.right++;
      } else if (run.ending() == RunResult.Ending.TIMED_OUT
          || run.ending() == RunResult.Ending.STOPPED) {
        timeouts++;
        continue;
      } else {
        trial.wrong++;
      }
      trial.untried.remove(state);
    }
  }
}
