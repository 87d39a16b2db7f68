package clocksaudit.program.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.Timing;
import clocksaudit.puzzle.Answer;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.function.ToLongBiFunction;
import java.util.stream.LongStream;

/**
 * A program that reads boards of Clocks and prints real text, but whose runs take time only on a
 * virtual clock. Tests know a state by its index, and the state with that index is one more.
 */
class ModelRunner implements Runner {
  static final long LIMIT = 1000;
  static final Referee REFEREE =
      Fixtures.referee(
          Problem.of(Fixtures.CLOCKS).with(new PlainFormat(Fixtures.CLOCKS, Notation.FACES, true)));

  private static final int MAX_STATES = 16_384;
  private static final StateOrder ORDER =
      StateOrder.of(LongStream.rangeClosed(1, MAX_STATES).toArray());
  private static final Map<String, Long> INDEXES = new HashMap<>();
  private static final List<String> RIGHT = new ArrayList<>();

  static {
    for (long index = 0; index < MAX_STATES; index++) {
      long[] state = {index + 1};
      INDEXES.put(REFEREE.problem().format().input(state).strip(), index);
      RIGHT.add(REFEREE.rightOutput(state));
    }
  }

  /** What a program does with a state. */
  enum Act {
    RIGHT,
    WRONG,
    CRASH,
    KILLED,
    STARVED,
    HANG,
    NO_LINE,
    EXTRA_LINE,
    BLANK_LINE,
    LONG_LINE,
    FLOOD
  }

  /** It is given the state's index, and how many states its process has had before. */
  final BiFunction<Long, Integer, Act> acts;

  ToLongBiFunction<Long, Integer> cost = (index, before) -> 1;
  long startUp;

  /** How many answers it prints at once. */
  int buffer = 1;

  /** Whether its answers go to a file, which is read only when the run is over. */
  boolean writesAFile;

  long time;
  long budget = Long.MAX_VALUE;
  boolean showedWrong;
  final List<Integer> runSizes = new ArrayList<>();

  /** What the journal was told before a search had ended. */
  final List<String> heard = new ArrayList<>();

  Obstacle obstacle;

  ModelRunner(BiFunction<Long, Integer, Act> acts) {
    this.acts = acts;
  }

  /** A program that acts so on one state, if at least this many came before it. */
  static ModelRunner only(long guilty, Act act, int after) {
    return new ModelRunner((index, before) -> index == guilty && before >= after ? act : Act.RIGHT);
  }

  int runs() {
    return runSizes.size();
  }

  @Override
  public RunResult run(Request request, AnswerCounter counter, StopRule stop) {
    List<Long> indexes = new String(request.input(), UTF_8).lines().map(INDEXES::get).toList();
    runSizes.add(indexes.size());
    long start = time;
    long now = startUp;
    Timing timing = Timing.START;
    StringBuilder output = new StringBuilder();
    StringBuilder buffered = new StringBuilder();
    for (int i = 0; i < indexes.size(); i++) {
      long index = indexes.get(i);
      Act act = acts.apply(index, i);
      now += act == Act.HANG ? 1_000_000 * LIMIT : cost.applyAsLong(index, i);
      long expiry = request.timeLimit().expiry(timing.lastAnswerNanos());
      time = start + Math.min(now, expiry);
      timing = timing.at(Math.min(now, expiry), timing.answers());
      if (now > expiry) {
        return ended(RunResult.Ending.TIMED_OUT, output, timing);
      } else if (act == Act.CRASH || act == Act.KILLED || act == Act.STARVED) {
        return ended(
            act == Act.CRASH ? RunResult.Ending.CRASHED : RunResult.Ending.valueOf(act.name()),
            output,
            timing);
      }
      buffered.append(text(act, RIGHT.get((int) index)));
      int seen = timing.answers();
      if ((i + 1) % buffer == 0 || i == indexes.size() - 1) {
        showedWrong |= buffered.indexOf("1 1 1 1 1") >= 0;
        output.append(buffered);
        if (output.length() > request.maxOutput()) {
          output.setLength(request.maxOutput() + 1);
          return ended(RunResult.Ending.TOO_MUCH_OUTPUT, output, timing);
        }
        timing = timing.at(now, counter.count(writesAFile ? "" : buffered.toString()));
        buffered.setLength(0);
      }
      if (i < indexes.size() - 1 && stop.stops(timing.answers(), timing.answers() > seen)) {
        return ended(RunResult.Ending.STOPPED, output, timing);
      }
    }
    return ended(RunResult.Ending.WELL, output, timing);
  }

  private static String text(Act act, String right) {
    return switch (act) {
      case WRONG -> "1 1 1 1 1 " + right;
      case NO_LINE -> "";
      case EXTRA_LINE -> "1 1 1 1 1\n" + right;
      case BLANK_LINE -> right + "\n";
      case LONG_LINE -> " ".repeat(900_000) + right;
      case FLOOD -> " ".repeat(1 << 20) + right;
      default -> right;
    };
  }

  RunResult ended(RunResult.Ending ending, CharSequence output, Timing timing) {
    return new RunResult(
        ending,
        ending == RunResult.Ending.CRASHED ? 1 : 0,
        "why",
        output.toString(),
        "",
        "",
        timing,
        0);
  }

  /** Judges the first states as one batch, until the budget ends. */
  List<JudgedAnswer> judge(int count) throws Exception {
    return judge(count, StopLimits.UNLIMITED);
  }

  List<JudgedAnswer> judge(int count, long mostMismatches) throws Exception {
    List<JudgedAnswer> answers = new ArrayList<>();
    StopLimits limits =
        StopLimits.onMismatches(mostMismatches, StopLimits.UNLIMITED, StopLimits.UNLIMITED)
            .withTime(1, 0, StopLimits.UNLIMITED, 0);
    Scorekeeper score = score(limits, () -> time >= budget ? 1 : 0, answers);
    new ProgramJudge(score, Duration.ofNanos(LIMIT), this, null)
        .judge(new Slice(0, 0, count), new Batches(0, count, count, count));
    obstacle = score.obstacle();
    return answers;
  }

  /** A score that adds each state that it counts to the list. */
  Scorekeeper score(StopLimits limits, LongSupplier clock, List<JudgedAnswer> answers) {
    AttemptOutput output =
        new AttemptOutput() {
          private PlacedMismatch failure;

          @Override
          public void mismatch(PlacedMismatch next, Answer answer) {
            assertThat(next.mismatch().state()).isEqualTo(next.position() + 1);
            failure = next;
          }

          @Override
          public void answer(long state, Answer answer) {
            answers.add(
                failure == null
                    ? new JudgedAnswer(answer, null, Recurrence.UNTRIED)
                    : new JudgedAnswer(answer, failure.mismatch().kind(), failure.recurrence()));
            failure = null;
          }

          @Override
          public void unlocatedMismatch(PlacedMismatch early, Answer answer) {
            assertThat(early.isLocated()).isFalse();
            heard.add(early.mismatch().kind() + " at " + early.position());
          }

          @Override
          public void mustBeJudged(long position) {
            heard.add("first time-out at " + position);
          }

          @Override
          public void withdrawProvisionalResults() {
            heard.add("retired");
          }
        };
    return new Scorekeeper(REFEREE, ORDER, limits, output, clock);
  }
}
