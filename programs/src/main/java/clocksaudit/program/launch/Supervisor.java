package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.scratch.Scratch;
import clocksaudit.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches one run on a host, holds it to every limit, and collects its result. */
public final class Supervisor {
  private static final int POLL_MILLIS = 10;

  private final HostConnection host;
  private final boolean warmHost;
  private final Workspace workspace;
  private final Runner.Request request;
  private final @Nullable Path answerFile;
  private UsageMeter meter;
  private Timing timing = Timing.START;
  private boolean hostIsReusable;

  /** The answer file is null if the program answers on stdout. */
  public Supervisor(
      HostConnection host,
      boolean warmHost,
      Workspace workspace,
      Runner.Request request,
      @Nullable Path answerFile) {
    this.host = host;
    this.warmHost = warmHost;
    this.workspace = workspace;
    this.request = request;
    this.answerFile = answerFile;
    this.meter = new UsageMeter(host, System.nanoTime());
  }

  /** Makes one run or, given the sizes of their inputs, a series of at least one. */
  public List<RunResult> run(
      Runner.AnswerCounter counter, Runner.StopRule stop, List<Integer> sizes)
      throws InterruptedException {
    host.begin(answerFile == null ? request.maxOutput() : RunResult.MESSAGE_BYTES, sizes);
    int earlier = 0;
    for (boolean over = false; !over; ) {
      long polledAt = System.nanoTime();
      over = host.await(POLL_MILLIS);
      if (host.stdout.earlierCount() > earlier) {
        // The next run of the series has begun since the last poll.
        earlier = host.stdout.earlierCount();
        meter = new UsageMeter(host, polledAt);
        timing = Timing.START;
      }
      Optional<RunResult.Ending> cause = over ? Optional.empty() : reasonToEnd(counter, stop);
      if (cause.isPresent()) {
        RunResult last = collect(cause.get(), 0, meter.peakKib(), endProgram());
        // If the host had moved on, the run that we have ended is not the one that gave us cause.
        return host.stdout.earlierCount() > earlier ? earlierRuns() : withEarlierRuns(last);
      }
    }
    return withEarlierRuns(collectEnded());
  }

  private List<RunResult> withEarlierRuns(RunResult last) {
    List<RunResult> runs = earlierRuns();
    runs.add(last);
    return runs;
  }

  /**
   * The runs of a series before its last, which all had status 0 and were far within the time
   * limit.
   */
  private List<RunResult> earlierRuns() {
    List<Pipe.FinishedRun> stderr = host.stderr.earlier();
    List<RunResult> runs = new ArrayList<>();
    for (Pipe.FinishedRun stdout : host.stdout.earlier()) {
      String[] report = stdout.report().split(" ", -1);
      String printed = runs.size() < stderr.size() ? stderr.get(runs.size()).text().strip() : "";
      Timing time = Timing.START.at(Long.parseLong(report[1]), 0);
      RunResult run =
          new RunResult(
              RunResult.Ending.WELL,
              0,
              RunResult.describe(0),
              stdout.text(),
              printed,
              "",
              time,
              Long.parseLong(report[2]));
      runs.add(underLimits(run, stdout.flooded()));
    }
    return runs;
  }

  private RunResult collectEnded() throws InterruptedException {
    timing = timing.at(meter.nanos(), timing.answers());
    HostConnection.Report report = host.report();
    hostIsReusable = !report.leftSomething();
    RunResult.Ending ending =
        isOverdue() ? RunResult.Ending.TIMED_OUT : RunResult.Ending.of(report.status());
    return collect(
        warmHost && report.status() < 0 ? RunResult.Ending.NEEDS_NEW_PROCESS : ending,
        report.status(),
        Math.max(report.peakKib(), meter.peakKib()),
        hostIsReusable || endProgram());
  }

  public boolean hostIsReusable() {
    return hostIsReusable;
  }

  private Optional<RunResult.Ending> reasonToEnd(
      Runner.AnswerCounter counter, Runner.StopRule stop) {
    meter.sampleIfDue();
    timing = timing.at(meter.nanos(), timing.answers());
    if (isOverdue()) {
      // It may have been waiting for a core since the last sample.
      meter.sample();
      timing = timing.at(meter.nanos(), timing.answers());
    }
    if (meter.tasks() > workspace.maxTasks()) {
      return Optional.of(RunResult.Ending.TOO_MANY_PROCESSES);
    } else if (meter.peakKib() > workspace.memoryKib()) {
      return Optional.of(RunResult.Ending.OUT_OF_MEMORY);
    } else if (isOverdue()) {
      return Optional.of(RunResult.Ending.TIMED_OUT);
    }
    int before = timing.answers();
    timing =
        timing.at(
            timing.nanos(), counter.count(answerFile == null ? host.stdout.takeNewLines() : ""));
    if (answerFile == null
        ? host.stdout.flooded()
        : Scratch.size(answerFile) > request.maxOutput()) {
      return Optional.of(RunResult.Ending.TOO_MUCH_OUTPUT);
    } else if (stop.stops(timing.answers(), timing.answers() > before)) {
      return Optional.of(RunResult.Ending.STOPPED);
    }
    return meter.isStarved() ? Optional.of(RunResult.Ending.STARVED) : Optional.empty();
  }

  private boolean isOverdue() {
    return timing.nanos() > request.timeLimit().expiry(timing.lastAnswerNanos());
  }

  /**
   * Kills the program. Returns whether its folder may be read, which it may only once all its
   * processes are dead. In a warm host the program may live on in the host itself.
   */
  private boolean endProgram() throws InterruptedException {
    if (!warmHost && host.endProgram()) {
      return true;
    }
    host.end();
    return false;
  }

  private RunResult collect(
      RunResult.Ending ending, int status, long peakKib, boolean folderIsSafe) {
    byte[] written =
        answerFile != null && folderIsSafe
            ? Scratch.read(answerFile, request.maxOutput() + 1)
            : null;
    String output =
        answerFile == null
            ? host.stdout.output()
            : written == null ? "" : new String(written, UTF_8);
    // With an answer file, stdout matters only as a clue to a run that went wrong.
    boolean clue = answerFile != null && (written == null || status != 0);
    String stderr = host.stderr.startAndEnd().strip();
    String strayStdout = clue ? host.stdout.startAndEnd().strip() : "";
    RunResult run =
        new RunResult(
            ending,
            status,
            RunResult.describe(status),
            output,
            stderr,
            strayStdout,
            timing,
            peakKib);
    if (ending == RunResult.Ending.WELL && answerFile != null && written == null) {
      run = run.ended(RunResult.Ending.NO_ANSWER_FILE, "it wrote no answer file");
    }
    return underLimits(
        run,
        answerFile == null
            ? host.stdout.flooded()
            : written != null && written.length > request.maxOutput());
  }

  /** A run that was past a limit has ended by that limit, whatever its status. */
  private RunResult underLimits(RunResult run, boolean flooded) {
    if (run.ending() == RunResult.Ending.TOO_MANY_PROCESSES) {
      return run.ended(
          run.ending(),
          "it started more than %s processes and threads"
              .formatted(Text.count(workspace.maxTasks())));
    } else if (run.peakKib() > workspace.memoryKib()) {
      return run.ended(
          RunResult.Ending.OUT_OF_MEMORY,
          "it used %s MiB, which is over the memory limit"
              .formatted(Text.count(run.peakKib() >> 10)));
    }
    return flooded ? run.ended(RunResult.Ending.TOO_MUCH_OUTPUT, "too much output") : run;
  }
}
