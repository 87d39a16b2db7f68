package clocksaudit.program;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.HostConnection;
import clocksaudit.program.launch.Supervisor;
import clocksaudit.program.launch.Workspace;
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

/**
 * Runs one copy of a program, one run at a time, and keeps its host and its folder in order. All
 * that the program does comes back as a {@link RunResult}. An exception is our trouble or the
 * machine's.
 */
public final class Runner implements Closeable {
  public static final int MESSAGE_BYTES = 2048;

  /** Below this, a program's writes may have failed for want of room. */
  private static final long LEAST_FREE_BYTES = 1 << 20;

  /** If clearing a program's files frees this much, it was the program that filled the disk. */
  private static final long AMPLE_BYTES = 256 << 20;

  /**
   * The bounds of host.c on a series: the size of one input, and the least time limit that it is
   * far within.
   */
  private static final int MAX_SERIES_INPUT = 4096;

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
  private long highestPeakKib;
  private long stdinLength;
  private boolean closed;

  /**
   * What one run is given.
   *
   * @param reads the file that gets the input, or null for stdin
   * @param writes the file that holds the answer, or null for stdout
   * @param maxOutput the most bytes of answer
   */
  public record Request(
      @SuppressWarnings("ArrayRecordComponent") byte[] input,
      @Nullable String reads,
      @Nullable String writes,
      int maxOutput,
      TimeLimit timeLimit) {}

  /** Is asked about a run every few milliseconds. */
  public interface Observer {
    Observer NONE = new Observer() {};

    /** Takes any new whole lines of the output, and tells how many answers there are by now. */
    default int countAnswers(String newLines) {
      return 0;
    }

    default boolean stopsRun(int answers, boolean justAnswered) {
      return false;
    }
  }

  public Runner(Program program, boolean warm) throws IOException {
    this(program.label(), scratch -> program.install(scratch, warm), warm);
  }

  public Runner(String name, Workspace.Installer installer, boolean warm) throws IOException {
    this.name = name;
    this.installer = installer;
    this.warm = warm;
    this.scratch = TempFolder.newFolder().toRealPath();
  }

  public RunResult run(Request request, Observer observer)
      throws IOException, InterruptedException {
    return run(request, observer, List.of()).get(0);
  }

  /**
   * Makes the first of these runs and, where the host can do so by itself, as many of the next as
   * end well and quickly. They must differ in their input alone, and be no more than 500.
   */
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
      return run(first, Observer.NONE, List.of());
    }
    ByteArrayOutputStream inputs = new ByteArrayOutputStream();
    requests.forEach(request -> inputs.writeBytes(request.input()));
    return run(
        new Request(inputs.toByteArray(), null, null, first.maxOutput(), first.timeLimit()),
        Observer.NONE,
        sizes);
  }

  private List<RunResult> run(Request request, Observer observer, List<Integer> sizes)
      throws IOException, InterruptedException {
    Workspace copy = install();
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
    Path answerFile = request.writes() == null ? null : Scratch.free(folder(), request.writes());
    Supervisor supervisor = new Supervisor(ready, warm, copy, request, answerFile);
    List<RunResult> runs;
    try {
      runs = supervisor.run(observer, sizes);
    } catch (InterruptedException | RuntimeException e) {
      endHost();
      throw e;
    }
    RunResult run = runs.get(runs.size() - 1);
    // A warm host keeps the memory that a run has made it take, and any file that a crash left
    // open.
    boolean worn =
        warm && (run.ending() == RunResult.Ending.CRASHED || isNearMemoryLimit(run.peakKib()));
    runsLeftForHost = supervisor.hostIsReusable() && !worn ? runsLeftForHost - 1 : 0;
    checkMachine(copy, run);
    return runs.stream().map(copy::explain).toList();
  }

  /**
   * Whether a new process must measure what a warm host has measured roughly: a peak that is near
   * the limit, or well above any before it.
   */
  public boolean needsExactPeak(long peakKib) {
    boolean record = peakKib > highestPeakKib + highestPeakKib / 4;
    highestPeakKib = record ? peakKib : highestPeakKib;
    return record || isNearMemoryLimit(peakKib);
  }

  private boolean isNearMemoryLimit(long peakKib) {
    return peakKib > requireNonNull(workspace).memoryKib() / 2;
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
          Scratch.free(folder(), request.reads()), request.input(), StandardOpenOption.CREATE_NEW);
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

  /** The names of the files that runs have made or changed in the program's folder. */
  public List<String> filesMade() throws IOException {
    return host == null || !host.isAlive()
        ? List.of()
        : Scratch.filesSince(folder(), Files.getLastModifiedTime(scratch));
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
