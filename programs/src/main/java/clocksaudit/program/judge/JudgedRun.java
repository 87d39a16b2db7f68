package clocksaudit.program.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import clocksaudit.problem.Problem;
import clocksaudit.program.launch.CrashCause;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.program.launch.Timing;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.Recurrence;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The result of one run on some states, with the referee's judgement of each answer in it.
 *
 * <p>A run {@link #isComplete is complete}, {@link #hasFailed has failed}, {@link #timedOut timed
 * out} or {@link #wasStopped was stopped}. If it is none of these, it shows nothing beyond its
 * answers: the machine was too busy, or a warm host could not reproduce the run.
 */
public final class JudgedRun {
  /** More than this in one run is no fault, but the states left over go to another run. */
  private static final int MAX_OUTPUT_BYTES = 16 << 20;

  private final long[] states;
  private final RunResult result;
  private final List<JudgedAnswer> answers = new ArrayList<>();
  private final @Nullable JudgedAnswer fault;
  private final boolean endsWithBlankLine;
  private final boolean lacksLastLine;

  private JudgedRun(
      Referee referee, long[] states, TimeLimit limit, RunResult result, AnswerReader reader) {
    this.states = states;
    this.result = result;
    List<Answer> read = reader.finish(result.output(), result.ending() == RunResult.Ending.WELL);
    // After a time-out, only the answers that were seen in time count.
    int counted =
        result.ending() == RunResult.Ending.TIMED_OUT ? result.timing().answers() : read.size();
    for (int i = 0; i < counted; i++) {
      MismatchKind kind = referee.judge(states[i], referee.distance(states[i]), read.get(i));
      answers.add(new JudgedAnswer(read.get(i), kind, Recurrence.UNTRIED));
    }
    fault = findFault(referee.problem(), limit, reader);
    endsWithBlankLine = reader.endsWithBlankLine();
    lacksLastLine = reader.lacksLastLine();
    if (states.length == 1 && isComplete() && !result.messages().isEmpty()) {
      read.get(0).setDetail(result.why() + "; " + result.messages());
    }
  }

  private static Runner.Request request(Problem problem, long[] states, TimeLimit limit) {
    return new Runner.Request(
        problem.format().input(states).getBytes(UTF_8),
        problem.channels().reads(),
        problem.channels().writes(),
        states.length == 1 ? AnswerReader.MAX_ANSWER_BYTES : MAX_OUTPUT_BYTES,
        limit);
  }

  /** Runs a program on these states. A signal from outside counts only if it comes twice. */
  public static JudgedRun run(
      Runner runner, Referee referee, long[] states, TimeLimit limit, Runner.StopRule stop)
      throws IOException, InterruptedException {
    JudgedRun run = once(runner, referee, states, limit, stop);
    return run.wasKilled() ? once(runner, referee, states, limit, stop) : run;
  }

  private static JudgedRun once(
      Runner runner, Referee referee, long[] states, TimeLimit limit, Runner.StopRule stop)
      throws IOException, InterruptedException {
    AnswerReader reader = new AnswerReader(referee.problem().format(), states.length);
    RunResult result = runner.run(request(referee.problem(), states, limit), reader, stop);
    return new JudgedRun(referee, states, limit, result, reader);
  }

  /** Gives the first state a run of its own and, as far as that is cheap, each of the next. */
  static List<JudgedRun> series(Runner runner, Referee referee, long[] states, TimeLimit limit)
      throws IOException, InterruptedException {
    Problem problem = referee.problem();
    List<Runner.Request> requests =
        LongStream.of(states)
            .mapToObj(state -> request(problem, new long[] {state}, limit))
            .toList();
    List<JudgedRun> runs = new ArrayList<>();
    for (RunResult result : runner.runSeries(requests)) {
      long[] state = {states[runs.size()]};
      JudgedRun run =
          new JudgedRun(referee, state, limit, result, new AnswerReader(problem.format(), 1));
      runs.add(run.wasKilled() ? once(runner, referee, state, limit, Runner.StopRule.NEVER) : run);
    }
    return runs;
  }

  private boolean wasKilled() {
    return result.ending() == RunResult.Ending.KILLED && rightAnswers() == answers.size();
  }

  private @Nullable JudgedAnswer findFault(Problem problem, TimeLimit limit, AnswerReader reader) {
    boolean flooded =
        reader.hasTooLongAnswer()
            || (result.ending() == RunResult.Ending.TOO_MUCH_OUTPUT && answers.isEmpty());
    if (flooded && result.ending() != RunResult.Ending.OUT_OF_MEMORY) {
      return JudgedAnswer.ofFault(
          MismatchKind.TOO_MUCH_OUTPUT, "an answer of more than 1 MiB", null, result);
    }
    return switch (result.ending()) {
      case WELL -> reader.formatFault(result).orElse(null);
      case NO_ANSWER_FILE ->
          fault(MismatchKind.MALFORMED, "it does not write " + problem.channels().writes());
      case OUT_OF_MEMORY -> fault(MismatchKind.OUT_OF_MEMORY, null);
      case CRASHED, KILLED ->
          fault(MismatchKind.CRASHED, CrashCause.of(result.status(), result.stderr()));
      case TOO_MANY_PROCESSES -> fault(MismatchKind.CRASHED, "too many processes");
      case TIMED_OUT ->
          JudgedAnswer.ofFault(
              MismatchKind.TIMED_OUT,
              "no answer in " + Text.decimal(limit.nanos() / 1e9, 3) + " s",
              null,
              result);
      case STOPPED, TOO_MUCH_OUTPUT, STARVED, NEEDS_NEW_PROCESS -> null;
    };
  }

  private JudgedAnswer fault(MismatchKind kind, @Nullable String cause) {
    return JudgedAnswer.ofFault(kind, result.why(), cause, result);
  }

  /** Whether it ended well, with an answer for each state, right or wrong. */
  public boolean isComplete() {
    return fault == null && result.ending() == RunResult.Ending.WELL;
  }

  /** Whether it crashed, hit a limit other than time, or did not give one answer for each state. */
  public boolean hasFailed() {
    return fault != null && !timedOut();
  }

  /**
   * Whether it went too long without an answer. That counts against it only if it happens twice.
   */
  boolean timedOut() {
    return fault != null && fault.kind() == MismatchKind.TIMED_OUT;
  }

  /**
   * Whether we ended it through no fault of its own: by the stop rule, or because it {@link
   * #hitOutputLimit}.
   */
  boolean wasStopped() {
    return hitOutputLimit() || (fault == null && result.ending() == RunResult.Ending.STOPPED);
  }

  /** Whether its answers are together longer than the output of one run may be. */
  boolean hitOutputLimit() {
    return fault == null && result.ending() == RunResult.Ending.TOO_MUCH_OUTPUT;
  }

  public boolean isAllRight() {
    return isComplete() && rightAnswers() == answers.size();
  }

  /** What is wrong with a run that has failed or timed out. */
  JudgedAnswer fault() {
    return requireNonNull(fault);
  }

  /** The fault of the run as a whole, or else its first wrong answer. */
  public Optional<JudgedAnswer> firstWrong() {
    return Optional.ofNullable(fault)
        .or(() -> answers.stream().filter(JudgedAnswer::isWrong).findFirst());
  }

  /** How many states it was given. */
  int size() {
    return states.length;
  }

  public List<JudgedAnswer> answers() {
    return answers;
  }

  /** How many answers come before the first wrong one. */
  int rightAnswers() {
    return (int) answers.stream().takeWhile(answer -> !answer.isWrong()).count();
  }

  boolean endsWithBlankLine() {
    return endsWithBlankLine;
  }

  boolean lacksLastLine() {
    return lacksLastLine;
  }

  public RunResult result() {
    return result;
  }

  Timing timing() {
    return result.timing();
  }

  /** How long it took to give its answers. */
  long answeredNanos() {
    return timedOut() ? timing().lastAnswerNanos() : timing().nanos();
  }

  long peakKib() {
    return result.peakKib();
  }

  /** A warm host's memory is not the program's alone, so for its runs only the time counts. */
  PeakUsage usage(boolean withMemory) {
    return new PeakUsage(
        TimeUnit.NANOSECONDS.toMillis(timing().longestWait()),
        states[timing().slowestAnswer()],
        withMemory && peakKib() > 0 ? (peakKib() + 1023) / 1024 : null);
  }
}
