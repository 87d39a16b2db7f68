package clocksaudit.job.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.problem.Problem;
import clocksaudit.problem.format.StateReader;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.Timing;
import clocksaudit.referee.Referee;
import java.io.IOException;
import java.io.StringReader;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** One run of a {@link ModelProgram} as a process would show it: it reads text, and prints text. */
final class ModelRun implements ModelProgram.Terms {
  private static final long NANOS = 1_000_000;

  /** An answer file is padded, so that a batch of answers is longer than one answer may be. */
  private static final String PADDING = " ".repeat(60_000);

  private final Referee referee;
  private final Runner.Request request;
  private final Runner.AnswerCounter counter;
  private final Runner.StopRule stop;
  private final long[] clock;
  private final long start;
  private final long[] states;
  private final StringBuilder output = new StringBuilder();
  private int printed;
  private Timing timing = Timing.START;

  ModelRun(
      Referee referee,
      Runner.Request request,
      Runner.AnswerCounter counter,
      Runner.StopRule stop,
      long[] clock)
      throws IOException {
    this.referee = referee;
    this.request = request;
    this.counter = counter;
    this.stop = stop;
    this.clock = clock;
    start = clock[0];
    Problem problem = referee.problem();
    StateReader reader =
        new StateReader(
            problem.puzzle(),
            problem.format(),
            "stdin",
            new StringReader(new String(request.input(), UTF_8)),
            value -> "");
    LongStream.Builder read = LongStream.builder();
    for (OptionalLong state = reader.next(); state.isPresent(); state = reader.next()) {
      read.add(state.getAsLong());
    }
    states = read.build().toArray();
  }

  RunResult of(ModelProgram program, boolean inHost) {
    ModelProgram.Run run = program.run(states, inHost, this);
    clock[0] = start + run.millis();
    print(run.answers());
    if (request.writes() != null) {
      print(Collections.nCopies(printed + run.unseen(), true));
    }
    return new RunResult(
        RunResult.Ending.valueOf(run.ending().name()),
        0,
        "",
        output.toString(),
        "",
        "",
        timing.at(run.millis() * NANOS, timing.answers()),
        0);
  }

  @Override
  public long expiry(long lastAnswer) {
    return request.timeLimit().expiry(lastAnswer * NANOS) / NANOS;
  }

  @Override
  public boolean stops(long now, List<Boolean> answers) {
    clock[0] = start + now;
    int seen = timing.answers();
    timing = timing.at(now * NANOS, counter.count(print(answers)));
    return stop.stops(timing.answers(), timing.answers() > seen);
  }

  /** Prints those of the answers that are new, and returns their text. */
  private String print(List<Boolean> areRight) {
    int from = output.length();
    for (; printed < areRight.size(); printed++) {
      int moves = referee.distance(states[printed]) + (areRight.get(printed) ? 0 : 1);
      output.append(request.writes() == null ? "" : PADDING).append(moves).append('\n');
    }
    return output.substring(from);
  }
}
