package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.RunResult;
import clocksaudit.program.Runner;
import clocksaudit.program.Timing;
import clocksaudit.text.Text;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches one run on a host, holds it to every limit, and collects its result. */
public final class Supervisor {
  private static final int POLL_MILLIS = 10;

  private final Host host;
  private final boolean warmHost;
  private final Workspace workspace;
  private final Runner.Request request;
  private final @Nullable Path answerFile;
  private final UsageMeter meter;
  private Timing timing = Timing.START;
  private boolean hostIsReusable;

  /** The answer file is null if the program answers on stdout. */
  public Supervisor(
      Host host,
      boolean warmHost,
      Workspace workspace,
      Runner.Request request,
      @Nullable Path answerFile) {
    this.host = host;
    this.warmHost = warmHost;
    this.workspace = workspace;
    this.request = request;
    this.answerFile = answerFile;
    this.meter = new UsageMeter(host);
  }

  public RunResult run(Runner.Observer observer) throws InterruptedException {
    host.begin(answerFile == null ? request.maxOutput() : Runner.MESSAGE_BYTES);
    while (!host.await(POLL_MILLIS)) {
      Optional<RunResult.Ending> cause = reasonToEnd(observer);
      if (cause.isPresent()) {
        return collect(cause.get(), 0, meter.peakKib(), endProgram());
      }
    }
    timing = timing.at(meter.nanos(), timing.answers());
    Host.Report report = host.report();
    hostIsReusable = !report.spent();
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

  private Optional<RunResult.Ending> reasonToEnd(Runner.Observer observer) {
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
            timing.nanos(),
            observer.countAnswers(answerFile == null ? host.stdout.newLines() : ""));
    if (answerFile == null
        ? host.stdout.flooded()
        : Scratch.size(answerFile) > request.maxOutput()) {
      return Optional.of(RunResult.Ending.TOO_MUCH_OUTPUT);
    } else if (observer.stopsRun(timing.answers(), timing.answers() > before)) {
      return Optional.of(RunResult.Ending.STOPPED);
    }
    return meter.isStarved() ? Optional.of(RunResult.Ending.STARVED) : Optional.empty();
  }

  private boolean isOverdue() {
    return timing.nanos() > request.timeLimit().expiry(timing.lastAnswerNanos());
  }

  /**
   * Tells whether the program's folder can be read, which it may only be once all its processes are
   * dead. In a warm host the program may live on in the host itself.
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
    if (ending == RunResult.Ending.TOO_MANY_PROCESSES) {
      return run.ended(
          ending,
          "it started more than %s processes and threads"
              .formatted(Text.count(workspace.maxTasks())));
    } else if (peakKib > workspace.memoryKib()) {
      return run.ended(
          RunResult.Ending.OUT_OF_MEMORY,
          "it used %s MiB, which is over the memory limit".formatted(Text.count(peakKib >> 10)));
    } else if (answerFile == null
        ? host.stdout.flooded()
        : written != null && written.length > request.maxOutput()) {
      return run.ended(RunResult.Ending.TOO_MUCH_OUTPUT, "too much output");
    } else if (ending == RunResult.Ending.WELL && answerFile != null && written == null) {
      return run.ended(RunResult.Ending.NO_ANSWER_FILE, "it wrote no answer file");
    }
    return run;
  }
}
