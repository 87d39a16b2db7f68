package clocksaudit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.problem.Problem;
import clocksaudit.program.CrashCause;
import clocksaudit.program.RunResult;
import clocksaudit.program.Runner;
import clocksaudit.program.TimeLimit;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.PeakUsage;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a real program: the format makes its input, a runner runs it, and then the referee judges.
 */
public final class ProgramBatchRunner implements BatchRunner {
  /** More than this in one run is no fault, but the states left over go to another run. */
  private static final int MAX_OUTPUT_BYTES = 16 << 20;

  private final Referee referee;
  private final Runner runner;
  private @Nullable PeakUsage usage;

  public ProgramBatchRunner(Referee referee, Runner runner) {
    this.referee = referee;
    this.runner = runner;
  }

  /** The run that gives these states to a program. */
  public static Runner.Request request(Problem problem, long[] states, TimeLimit limit) {
    return new Runner.Request(
        problem.format().input(states).getBytes(UTF_8),
        problem.channels().reads(),
        problem.channels().writes(),
        states.length == 1 ? AnswerReader.MAX_ANSWER_BYTES : MAX_OUTPUT_BYTES,
        limit);
  }

  /** The most that any run has needed, or null before the first. */
  public @Nullable PeakUsage usage() {
    return usage;
  }

  @Override
  public Outcome run(long[] states, TimeLimit limit, StopRule stop)
      throws IOException, InterruptedException {
    AnswerReader reader = new AnswerReader(referee.problem().format(), states.length);
    RunResult run = runner.run(request(referee.problem(), states, limit), observer(reader, stop));
    return againIfKilled(run, judge(states, limit, run, reader), states, limit, stop);
  }

  @Override
  public List<Outcome> runEach(long[] states, TimeLimit limit)
      throws IOException, InterruptedException {
    Problem problem = referee.problem();
    List<Outcome> outcomes = new ArrayList<>();
    for (RunResult run :
        runner.runSeries(
            LongStream.of(states)
                .mapToObj(state -> request(problem, new long[] {state}, limit))
                .toList())) {
      long[] state = {states[outcomes.size()]};
      Outcome outcome = judge(state, limit, run, new AnswerReader(problem.format(), 1));
      outcomes.add(againIfKilled(run, outcome, state, limit, StopRule.NEVER));
    }
    return outcomes;
  }

  /** A signal from outside says nothing about the program, unless it comes twice. */
  private Outcome againIfKilled(
      RunResult first, Outcome outcome, long[] states, TimeLimit limit, StopRule stop)
      throws IOException, InterruptedException {
    if (first.ending() != RunResult.Ending.KILLED
        || outcome.rightAnswers() < outcome.judgedAnswers().size()) {
      return outcome;
    }
    AnswerReader reader = new AnswerReader(referee.problem().format(), states.length);
    return judge(
        states,
        limit,
        runner.run(request(referee.problem(), states, limit), observer(reader, stop)),
        reader);
  }

  private Outcome judge(long[] states, TimeLimit limit, RunResult run, AnswerReader reader) {
    reader.finish(run);
    Long peak = run.peakKib() == 0 ? null : (run.peakKib() + 1023) / 1024;
    long slowestMs = TimeUnit.NANOSECONDS.toMillis(run.timing().longestWait());
    usage = new PeakUsage(slowestMs, states[run.timing().slowestAnswer()], peak).max(usage);
    return outcome(run, limit, states.length, reader, judge(states, reader.answers()));
  }

  private static Runner.Observer observer(AnswerReader reader, StopRule stop) {
    return new Runner.Observer() {
      @Override
      public int countAnswers(String newLines) {
        return reader.read(newLines);
      }

      @Override
      public boolean stopsRun(int answers, boolean justAnswered) {
        return stop.stops(answers, justAnswered);
      }
    };
  }

  private List<JudgedAnswer> judge(long[] states, List<Answer> answers) {
    List<JudgedAnswer> judgedAnswers = new ArrayList<>(answers.size());
    for (Answer answer : answers) {
      long state = states[judgedAnswers.size()];
      judgedAnswers.add(
          new JudgedAnswer(answer, referee.judge(state, referee.distance(state), answer)));
    }
    return judgedAnswers;
  }

  private Outcome outcome(
      RunResult run,
      TimeLimit limit,
      int cases,
      AnswerReader reader,
      List<JudgedAnswer> judgedAnswers) {
    BiFunction<MismatchKind, String, Outcome> failed =
        (kind, why) ->
            new Failed(
                judgedAnswers,
                run.timing(),
                fault(kind, why, run).causedBy(cause(run, cases, reader)));
    boolean flooded =
        reader.hasTooLongAnswer()
            || (run.ending() == RunResult.Ending.TOO_MUCH_OUTPUT && judgedAnswers.isEmpty());
    if (flooded && run.ending() != RunResult.Ending.OUT_OF_MEMORY) {
      return failed.apply(MismatchKind.TOO_MUCH_OUTPUT, "an answer of more than 1 MiB");
    }
    return switch (run.ending()) {
      case WELL ->
          formatFault(run, cases, reader)
              .map(why -> failed.apply(MismatchKind.MALFORMED, why))
              .orElseGet(() -> answered(run, reader, judgedAnswers));
      case NO_ANSWER_FILE -> failed.apply(MismatchKind.MALFORMED, run.why());
      case OUT_OF_MEMORY -> failed.apply(MismatchKind.OUT_OF_MEMORY, run.why());
      case CRASHED, KILLED, TOO_MANY_PROCESSES -> failed.apply(MismatchKind.CRASHED, run.why());
      case TIMED_OUT -> {
        String why = "no answer in " + Text.decimal(limit.nanos() / 1e9, 3) + " s";
        yield new TimedOut(judgedAnswers, run.timing(), fault(MismatchKind.TIMED_OUT, why, run));
      }
      case STOPPED, TOO_MUCH_OUTPUT -> new Stopped(judgedAnswers, run.timing());
      case STARVED, NEEDS_NEW_PROCESS -> new Inconclusive(judgedAnswers, run.timing());
    };
  }

  /** Why the output of a run that ended well is not one answer for each state. */
  private Optional<String> formatFault(RunResult run, int cases, AnswerReader reader) {
    int answers = reader.answers().size();
    String unread = reader.unread();
    if (unread.chars().allMatch(c -> c == ' ' || (c >= '\t' && c <= '\r'))) {
      return answers == cases
          ? referee.problem().format().whiteSpaceFault(run.output(), reader.answers())
          : Optional.of(
              "it gave %s for %s"
                  .formatted(Text.count(answers, "answer"), Text.count(cases, "state")));
    }
    return Optional.of(
        answers == cases
            ? "it wrote %s after its last answer".formatted(Text.quote(unread.strip()))
            : "its answer is not in the problem's format");
  }

  /** The reason for a run's failure in a few words, if there is more to say than its kind. */
  private @Nullable String cause(RunResult run, int cases, AnswerReader reader) {
    Problem problem = referee.problem();
    return switch (run.ending()) {
      case CRASHED, KILLED -> CrashCause.of(run.status(), run.stderr());
      case TOO_MANY_PROCESSES -> "too many processes";
      case NO_ANSWER_FILE -> "it does not write " + problem.channels().writes();
      case WELL -> {
        if (run.output().isEmpty()) {
          yield "its output is empty";
        }
        yield reader.answers().size() == cases && reader.unread().isBlank()
            ? problem.format().whiteSpaceFault(run.output(), reader.answers()).orElse(null)
            : null;
      }
      default -> null;
    };
  }

  private Answered answered(RunResult run, AnswerReader reader, List<JudgedAnswer> judgedAnswers) {
    if (judgedAnswers.size() == 1 && !run.messages().isEmpty()) {
      judgedAnswers.get(0).answer().setDetail(run.why() + "; " + run.messages());
    }
    return new Answered(
        judgedAnswers,
        run.timing(),
        reader.unread().contains("\n"),
        runner.needsExactPeak(run.peakKib()));
  }

  private static JudgedAnswer fault(MismatchKind kind, String why, RunResult run) {
    String printed = Text.trim(run.output());
    return JudgedAnswer.ofFault(
        kind,
        run.output().isEmpty() ? null : printed,
        run.messages().isEmpty() ? why : why + "; " + run.messages());
  }
}
