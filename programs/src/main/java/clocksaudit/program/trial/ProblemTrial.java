package clocksaudit.program.trial;

import clocksaudit.order.SpecialStates;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.program.launch.RunResult;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Reversal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a program does on one problem, on a few boards whose answers all differ. */
public final class ProblemTrial {
  private static final int NEAR_STATES = 6;
  private static final int FAR_STATES = 2;
  private static final int MAX_PROMPT_LENGTH = 120;

  private final Referee referee;
  private final List<Long> boards;
  private final List<Long> untried;
  private int right;
  private int wrong;
  private int timeOuts;
  private double likenessSum;
  private @Nullable Sample sample;

  /** A board's input and right output, and what the program did with it. */
  public record Sample(String input, String rightOutput, RunResult run) {}

  ProblemTrial(Referee referee, List<Long> boards) {
    this.referee = referee;
    this.boards = boards;
    untried = new ArrayList<>(boards);
  }

  /**
   * One board for each of the smallest and the largest distances. An unsolvable board is the
   * farthest.
   */
  static List<Long> boardsOf(Problem problem, Distances distances) {
    Referee referee = new Referee(problem, distances);
    SpecialStates special = new SpecialStates(new StateSpace(problem), distances);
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

  public Problem problem() {
    return referee.problem();
  }

  int right() {
    return right;
  }

  /** How many boards it answered or crashed on. */
  int tried() {
    return right + wrong;
  }

  /** The first wrong run, or else the latest that ran out of time, or else the first. */
  public Optional<Sample> sample() {
    return Optional.ofNullable(sample);
  }

  boolean fits() {
    return right > 0 && 2 * right >= boards.size();
  }

  /** Whether more boards could change the result. */
  boolean isOpen() {
    return !fits() && 2 * wrong <= boards.size() && !untried.isEmpty();
  }

  int timeOuts() {
    return timeOuts;
  }

  /** From 0 to 1: how much its outputs were like the right ones. */
  public double likeness() {
    return likenessSum / Math.max(1, tried());
  }

  /** Tries the next board. One that times out is kept for a longer limit. */
  void tryNext(Experiment experiment, Duration limit) throws IOException, InterruptedException {
    long board = untried.remove(0);
    RunResult run = experiment.run(referee, limit, board).result();
    // It counts as right even if its tie-break, spacing or exit status is wrong, or its path is
    // written backwards, since it still shows which problem the program is for.
    MismatchKind kind = referee.judgeOutput(board, run.output());
    boolean isRight =
        kind == null
            || kind == MismatchKind.NOT_LOWEST
            || Stream.of(Reversal.values())
                .anyMatch(reversal -> reversal.explains(referee, board, run.output()));
    String rightOutput = referee.rightOutput(new long[] {board});
    if (sample == null || (!isRight && wrong == 0)) {
      sample = new Sample(problem().format().input(new long[] {board}), rightOutput, run);
    }
    if (isRight) {
      right++;
      likenessSum++;
    } else if (run.ending() == RunResult.Ending.TIMED_OUT
        || run.ending() == RunResult.Ending.STOPPED) {
      timeOuts++;
      untried.add(board);
    } else {
      wrong++;
      likenessSum += likenessOf(board, run.output(), rightOutput, kind != MismatchKind.MALFORMED);
    }
  }

  /**
   * How much a wrong output is like the right one. The weights only rank the signs: a right answer
   * after a prompt or a count that is off by one, then the right answer with other spacing or text,
   * then the right length and format.
   */
  private double likenessOf(long board, String output, String rightOutput, boolean isReadable) {
    String printed = output.replaceAll("\\s", "");
    String expected = rightOutput.replaceAll("\\s", "");
    boolean isOffByOne =
        printed.matches("\\d{1,9}")
            && expected.matches("\\d{1,9}")
            && Math.abs(Integer.parseInt(printed) - Integer.parseInt(expected)) == 1;
    // A long output holds any short answer by chance.
    if (printed.isEmpty() || printed.length() > expected.length() + MAX_PROMPT_LENGTH) {
      return 0;
    } else if (isOffByOne || isRightAfterAPrompt(board, output)) {
      return 0.8;
    } else if (printed.contains(expected)) {
      return 0.7;
    }
    return (isReadable ? 0.2 : 0)
        + (expected.length() > 2 && Math.abs(printed.length() - expected.length()) <= 2 ? 0.4 : 0);
  }

  private boolean isRightAfterAPrompt(long board, String output) {
    return IntStream.range(1, Math.min(output.length(), MAX_PROMPT_LENGTH))
        .filter(end -> Character.isWhitespace(output.charAt(end - 1)))
        .anyMatch(end -> referee.judgeOutput(board, output.substring(end)) == null);
  }

  /**
   * Whether the program goes on after the first of two different boards. It reads one case only if
   * it prints just what it prints for the first alone, and ends well.
   */
  boolean readsManyCases(Experiment experiment, Duration limit)
      throws IOException, InterruptedException {
    long second = boards.get(Math.min(1, boards.size() - 1));
    String one = experiment.run(referee, limit, boards.get(0)).result().output();
    RunResult two = experiment.run(referee, limit, boards.get(0), second).result();
    return !two.output().equals(one) || two.ending() != RunResult.Ending.WELL;
  }
}
