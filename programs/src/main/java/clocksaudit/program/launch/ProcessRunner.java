package clocksaudit.program.launch;

import static java.util.Objects.requireNonNull;

import clocksaudit.scratch.Scratch;
import clocksaudit.scratch.TempFolder;
import clocksaudit.text.UnfinishedException;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one copy of a program in real processes, and keeps its host and its folder in order. */
public final class ProcessRunner implements Runner, Closeable {

  /** Below this, a program's writes may have failed for want of room. */
  private static final long LEAST_FREE_BYTES = 1 << 20;

  /** If clearing a program's files frees this much, it was the program that filled the disk. */
  private static final long AMPLE_BYTES = 256 << 20;

  /** It must equal MOST_INPUT in host.c. */
  private static final int MAX_SERIES_INPUT = 4096;

  /**
   * host.c ends a series after any run of over 20 ms, so no earlier run can have passed this limit.
   */
  private static final long LEAST_SERIES_LIMIT = TimeUnit.MILLISECONDS.toNanos(100);

  private final String name;
  private final Workspace.Installer installer;
  private final boolean warm;
  private final Path scratch;
  private @Nullable Workspace workspace;
  private @Nullable RandomAccessFile stdin;
  private @Nullable HostConnection host;
  private @Nullable Path folder;
  private long runsLeftForHost;
  private long trustedPeakKib;
  private long stdinLength;
  private boolean closed;

  public ProcessRunner(String name, Workspace.Installer installer, boolean warm)
      throws IOException {
    this.name = name;
    this.installer = installer;
    this.warm = warm;
    this.scratch = TempFolder.newFolder().toRealPath();
  }

  @Override
  public RunResult run(Request request, AnswerCounter counter, StopRule stop)
      throws IOException, InterruptedException {
    return run(request, counter, stop, List.of()).get(0);
  }

  @Override
  public List<RunResult> runSeries(List<Request> requests)
      throws IOException, InterruptedException {
    Request first = requests.get(0);
    List<Integer> sizes = requests.stream().map(request -> request.input().length).toList();
    if (sizes.size() == 1
        || !install().makesSeries()
        || first.reads() != null
        || first.writes() != null
        || first.timeLimit().nanos() < LEAST_SERIES_LIMIT
        || Collections.max(sizes) > MAX_SERIES_INPUT) {
      return List.of(run(first));
    }
    ByteArrayOutputStream inputs = new ByteArrayOutputStream();
    requests.forEach(request -> inputs.writeBytes(request.input()));
    return run(
        new Request(inputs.toByteArray(), null, null, first.maxOutput(), first.timeLimit()),
        AnswerCounter.NONE,
        StopRule.NEVER,
        sizes);
  }

  private List<RunResult> run(
      Request request, AnswerCounter counter, StopRule stop, List<Integer> sizes)
      throws IOException, InterruptedException {
    Workspace copy = install();
    HostConnection earlier = host;
    HostConnection ready;
    try {
      ready = hostWithInput(copy, request);
    } catch (HostConnection.DidNotStart e) {
      if (!warm) {
        throw new IOException("Cannot start a process for the program: " + e.getMessage());
      }
      return List.of(
          new RunResult(RunResult.Ending.NEEDS_NEW_PROCESS, 0, "", "", "", "", Timing.START, 0));
    }
    Path answerFile =
        request.writes() == null ? null : Scratch.deleteAndResolve(folder(), request.writes());
    Supervisor supervisor = new Supervisor(ready, warm, copy, request, answerFile);
    List<RunResult> runs;
    try {
      runs = supervisor.run(counter, stop, sizes);
    } catch (InterruptedException | RuntimeException e) {
      endHost();
      throw e;
    }
    RunResult run = runs.get(runs.size() - 1);
    // A warm host keeps the memory that a run made it take, and any file that a crash left open.
    boolean mustReplaceHost =
        warm && (run.ending() == RunResult.Ending.CRASHED || run.peakKib() > copy.memoryKib() / 2);
    if (run.peakKib() > trustedPeakKib) {
      trustedPeakKib = Math.min(run.peakKib() + run.peakKib() / 4, copy.memoryKib() / 2);
    }
    runsLeftForHost = supervisor.hostIsReusable() && !mustReplaceHost ? runsLeftForHost - 1 : 0;
    if (run.status() < 0 && !warm && (ready.equals(earlier) || runs.size() > 1)) {
      // An earlier run may have lowered its host's limits, so only a failure to start on a new host
      // counts.
      endHost();
      if (runs.size() == 1) {
        return run(request, counter, stop, sizes);
      }
      runs = runs.subList(0, runs.size() - 1);
    } else {
      checkMachine(copy, run);
    }
    return runs.stream().map(copy::explain).toList();
  }

  /**
   * A peak is trusted unless it is over half of what the process may use, or well above any before
   * it.
   */
  @Override
  public long trustedPeakKib() {
    return trustedPeakKib;
  }

  private synchronized HostConnection hostWithInput(Workspace copy, Request request)
      throws IOException, InterruptedException {
    checkOpen();
    setStdin(request.reads() == null ? request.input() : new byte[0]);
    if (host != null && runsLeftForHost > 0 && host.isAlive()) {
      try {
        if (copy.clear(folder())) {
          writeInputFile(request);
          return host;
        }
      } catch (IOException ignored) {
        // An earlier run has spoilt the folder. If the fault is ours, it shows again below.
      }
    }
    endHost();
    host = HostConnection.start(copy.host());
    runsLeftForHost = copy.runsPerHost();
    folder = copy.folder(host);
    copy.clear(folder);
    writeInputFile(request);
    return host;
  }

  private void writeInputFile(Request request) throws IOException {
    requireNonNull(workspace).fill(folder());
    if (request.reads() != null) {
      Files.write(
          Scratch.deleteAndResolve(folder(), request.reads()),
          request.input(),
          StandardOpenOption.CREATE_NEW);
    }
  }

  private void setStdin(byte[] input) throws IOException {
    RandomAccessFile file = requireNonNull(stdin);
    file.seek(0);
    file.write(input);
    // Changing the length costs more than the write, and is mostly not needed.
    if (input.length < stdinLength) {
      file.setLength(input.length);
    }
    stdinLength = input.length;
  }

  /** Throws where the run's result may not be the program's own doing. */
  private synchronized void checkMachine(Workspace copy, RunResult run) throws IOException {

    checkOpen();
    if (run.status() < 0 && !warm) {
      throw Executable.failedToStart(name, -run.status());
    }
    if (copy.writesToOurDisk() && scratch.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
      endHost();
      copy.clear(folder());
      if (scratch.toFile().getUsableSpace() < AMPLE_BYTES) {
        throw new UnfinishedException(
            "The temporary folder %s is full, so a program could not write there. Make room, or set TMPDIR."
                .formatted(System.getProperty("java.io.tmpdir")));
      }
    }
  }

  private synchronized Workspace install() throws IOException, InterruptedException {
    if (workspace == null) {
      checkOpen();
      if (stdin != null) {
        // An earlier try was cut short.
        stdin.close();
        Scratch.empty(scratch);
      }
      stdin = new RandomAccessFile(scratch.resolve(Workspace.STDIN).toFile(), "rw");
      workspace = installer.install(scratch);
    }
    return workspace;
  }

  /** The hash of the program's files on this machine. It throws if they have changed. */
  public @Nullable String version() throws IOException, InterruptedException {
    return install().version();
  }

  /** The program's folder as the last run left it. */
  public Path folder() {
    return requireNonNull(folder);
  }

  private synchronized void endHost() {
    if (host != null) {
      host.end();
      host = null;
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new UnfinishedException(UnfinishedException.STOPPED);
    }
  }

  /** Removes all that the program left. Another thread may call this in mid-run. */
  @Override
  public synchronized void close() throws IOException {
    closed = true;
    endHost();
    if (stdin != null) {
      stdin.close();
    }
    Scratch.delete(scratch);
  }
}
