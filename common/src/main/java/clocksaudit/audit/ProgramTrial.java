package clocksaudit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.message.Text;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.referee.Referee;
import clocksaudit.runner.Run;
import clocksaudit.runner.Runner;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A trial of a real program: the format makes its input, a runner runs it, the referee judges. */
public final class ProgramTrial implements Trial {
  /** More than this in one run is no fault, but the states left over go to another run. */
  private static final int MAX_OUTPUT_BYTES = 16 << 20;

  private final Referee referee;
  private final Runner runner;
  private final Duration timeLimit;
  private final Quota quota;
  private @Nullable Cost cost;

  public ProgramTrial(Referee referee, Runner runner, Duration timeLimit, Quota quota) {
    this.referee = referee;
    this.runner = runner;
    this.timeLimit = timeLimit;
    this.quota = quota;
  }

  /** The run that gives these states to a program. */
  public static Runner.Request request(Problem problem, long[] states, int maxOutput) {
    return new Runner.Request(
        problem.format().input(states).getBytes(UTF_8),
        problem.channels().reads(),
        problem.channels().writes(),
        maxOutput);
  }

  /** The most that any run has needed, or null before the first. */
  public @Nullable Cost cost() {
    return cost;
  }

  @Override
  public Outcome run(long[] states, long graceNanos) throws IOException, InterruptedException {
    if (quota.isLate()) {
      return new Cut(List.of());
    }
    Runner.Request request =
        request(
            referee.problem(),
            states,
            states.length == 1 ? Reading.MAX_ANSWER_BYTES : MAX_OUTPUT_BYTES);
    for (boolean first = true; ; first = false) {
      Reading reading = new Reading(referee, states, timeLimit.toNanos(), graceNanos, quota);
      Run run = runner.run(request, reading);
      // A signal from outside says nothing about the program, unless it comes twice.
      if (!first || run.ending() != Run.Ending.KILLED) {
        reading.finish(run.output(), run.nanos(), run.ending() == Run.Ending.WELL);
        Long peak = run.peakKib() == 0 ? null : (run.peakKib() + 1023) / 1024;
        long slowestMs = TimeUnit.NANOSECONDS.toMillis(reading.longestWait());
        cost = new Cost(slowestMs, reading.slowestState(), peak).max(cost);
        return outcome(states.length, run, reading);
      }
    }
  }

  private Outcome outcome(int cases, Run run, Reading reading) {
    if (run.ending() == Run.Ending.OUT_OF_MEMORY) {
      return failed(Kind.OUT_OF_MEMORY, run.why(), run, reading);
    }
    if (reading.isFlooded()
        || (run.ending() == Run.Ending.FLOODED && reading.verdicts().isEmpty() && cases == 1)) {
      return failed(Kind.TOO_MUCH_OUTPUT, "an answer of more than 1 MiB", run, reading);
    }
    if (reading.isOverdue()) {
      String seconds = Text.decimal(timeLimit.toMillis() / 1000.0, 3);
      return failed(Kind.TIMED_OUT, "no answer in " + seconds + " s", run, reading);
    }
    return switch (run.ending()) {
      case WELL -> ended(cases, run, reading);
      case NO_ANSWER_FILE -> failed(Kind.MALFORMED, run.why(), run, reading);
      case STOPPED, FLOODED -> new Cut(reading.verdicts());
      case CRASHED, KILLED, OUT_OF_MEMORY -> failed(Kind.CRASHED, run.why(), run, reading);
    };
  }

  private Outcome ended(int cases, Run run, Reading reading) {
    List<Verdict> verdicts = reading.verdicts();
    String unread = reading.unread().replaceFirst("^\\s++", "");
    if (verdicts.size() == cases && unread.isEmpty()) {
      Optional<String> fault =
          referee
              .problem()
              .format()
              .whiteSpaceFault(reading.text(), verdicts.stream().map(Verdict::answer).toList());
      if (fault.isPresent()) {
        return failed(Kind.MALFORMED, fault.get(), run, reading);
      }
      if (cases == 1 && !run.messages().isEmpty()) {
        verdicts.get(0).noting(run.why() + "; " + run.messages());
      }
      return new Answered(verdicts, run.nanos(), reading.longestWait(), reading.endsInBlankLine());
    }
    String why;
    if (verdicts.size() == cases) {
      why = "it wrote %s after its last answer".formatted(Text.quote(unread.strip()));
    } else if (unread.isEmpty()) {
      why =
          "it gave %s for %s"
              .formatted(Text.count(verdicts.size(), "answer"), Text.count(cases, "state"));
    } else {
      why = "its answer is not in the problem's format";
    }
    return failed(Kind.MALFORMED, why, run, reading);
  }

  private static Failed failed(Kind kind, String why, Run run, Reading reading) {
    String printed = Text.trim(reading.text());
    String detail = run.messages().isEmpty() ? why : why + "; " + run.messages();
    Answer answer = Answer.ofFault(kind, printed.isEmpty() ? null : printed, detail);
    return new Failed(reading.verdicts(), new Verdict(answer, kind));
  }
}
