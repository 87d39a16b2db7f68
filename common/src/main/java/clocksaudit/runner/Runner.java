package clocksaudit.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one copy of a program, once at a time, and holds each run to its limits. An exception from
 * it is our trouble or the machine's, never the program's fault.
 */
public final class Runner implements Closeable {
  static final int MESSAGE_BYTES = 2048;

  private static final int MESSAGES_LENGTH = 800;
  private static final int POLL_MILLIS = 10;
  private static final long MEMORY_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  /** Below this, a program's writes may have failed for want of room. */
  private static final long LEAST_FREE_BYTES = 1 << 20;

  private final Program program;
  private final boolean hosted;
  private final Path scratch;
  private @Nullable Workspace workspace;
  private @Nullable RandomAccessFile stdin;
  private @Nullable Host host;
  private @Nullable Path hostFolder;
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
      int maxOutput) {}

  /** Follows a run. */
  public interface Watch {
    /** Hears every few milliseconds of any new whole lines of the answer. False ends the run. */
    boolean goesOn(String lines, long nanos);
  }

  /** A host that stands in for new processes does not work with this program. */
  public static final class HostRefuses extends IOException {
    HostRefuses(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  public Runner(Program program, boolean hosted) throws IOException {
    this.program = program;
    this.hosted = hosted;
    this.scratch = Files.createTempDirectory("clocks-audit-").toRealPath();
  }

  boolean serves(UUID id, boolean withHost) {
    return program.id().equals(id) && hosted == withHost;
  }

  public Run run(Request request, Watch watch) throws IOException, InterruptedException {
    Host running = readyHost();
    Workspace copy = workspace();
    Path folder = requireNonNull(hostFolder);
    Path answerFile = request.writes() == null ? null : Scratch.free(folder, request.writes());
    if (request.reads() != null) {
      Files.write(
          Scratch.free(folder, request.reads()), request.input(), StandardOpenOption.CREATE_NEW);
    }
    setStdin(request.reads() == null ? request.input() : new byte[0]);
    boolean reusable = false;
    try {
      long start = System.nanoTime();
      running.begin(answerFile == null ? request.maxOutput() : MESSAGE_BYTES);
      Run cut = supervise(running, request, answerFile, watch, start);
      long nanos = System.nanoTime() - start;
      Host.Report report = cut == null ? running.report() : new Host.Report(0, cut.peakKib(), true);
      reusable = !report.spent();
      Run run = collect(running, request, answerFile, report, nanos);
      checkMachine(report);
      return cut == null ? copy.explain(run) : run.ended(cut.ending(), cut.why());
    } finally {
      if (!reusable) {
        endHost();
      }
    }
  }

  /** Waits for the end of a run. If a limit comes first, returns which, and the memory in use. */
  private @Nullable Run supervise(
      Host running, Request request, @Nullable Path answerFile, Watch watch, long start)
      throws IOException, InterruptedException {
    long peakKib = 0;
    long nextMemoryPoll = MEMORY_POLL_NANOS;
    while (!running.await(POLL_MILLIS)) {
      long nanos = System.nanoTime() - start;
      if (nanos >= nextMemoryPoll) {
        peakKib = Math.max(peakKib, running.residentKib());
        // On a machine with many processes a look is costly, and must stay a small share.
        nextMemoryPoll =
            nanos + Math.max(MEMORY_POLL_NANOS, 20 * (System.nanoTime() - start - nanos));
      }
      boolean flooded =
          answerFile == null
              ? running.stdout.flooded()
              : answerFile.toFile().length() > request.maxOutput();
      if (peakKib > workspace().memoryKib()) {
        return cutShort(Run.Ending.OUT_OF_MEMORY, peakKib);
      } else if (!watch.goesOn(answerFile == null ? running.stdout.takeLines() : "", nanos)) {
        return cutShort(Run.Ending.STOPPED, peakKib);
      } else if (flooded) {
        return cutShort(Run.Ending.FLOODED, peakKib);
      }
    }
    return null;
  }

  private static Run cutShort(Run.Ending ending, long peakKib) {
    return new Run(
        ending, 0, ending == Run.Ending.OUT_OF_MEMORY ? used(peakKib) : "", "", "", 0, peakKib);
  }

  private static String used(long kib) {
    return "it used %s MiB, which is over the memory limit".formatted(Text.count(kib >> 10));
  }

  private Run collect(
      Host running, Request request, @Nullable Path answerFile, Host.Report report, long nanos)
      throws IOException {
    String stdout = answerFile == null ? running.stdout.takeAnswer() : running.stdout.takeRest();
    byte[] written = answerFile == null ? null : Scratch.read(answerFile, request.maxOutput() + 1);
    String output = answerFile == null ? stdout : written == null ? "" : new String(written, UTF_8);
    // With an answer file, stdout matters only as a clue to a run that went wrong.
    boolean clue = answerFile != null && (written == null || report.status() != 0);
    Run run =
        new Run(
            Run.Ending.of(report.status()),
            report.status(),
            Run.describe(report.status()),
            output,
            messages(running.stderr.takeRest().strip(), clue ? stdout.strip() : ""),
            nanos,
            report.peakKib());
    if (report.peakKib() > workspace().memoryKib()) {
      return run.ended(Run.Ending.OUT_OF_MEMORY, used(report.peakKib()));
    }
    if (answerFile == null
        ? running.stdout.flooded()
        : written != null && written.length > request.maxOutput()) {
      return run.ended(Run.Ending.FLOODED, "");
    }
    return answerFile != null && written == null && report.status() == 0
        ? run.ended(Run.Ending.NO_ANSWER_FILE, "it wrote no answer file")
        : run;
  }

  private static String messages(String stderr, String stdout) {
    int each = stderr.isEmpty() || stdout.isEmpty() ? MESSAGES_LENGTH : MESSAGES_LENGTH / 2;
    return ((stdout.isEmpty() ? "" : "stdout: " + Text.ends(stdout, each))
            + (stderr.isEmpty() ? "" : "\nstderr: " + Text.ends(stderr, each)))
        .strip();
  }

  /** Throws where the run's result may not be the program's own doing. */
  private void checkMachine(Host.Report report) throws IOException {
    workspace().checkUnchanged();
    synchronized (this) {
      checkOpen();
    }
    if (report.status() < 0 && !hosted) {
      throw Executable.failedToStart(program.label(), -report.status());
    }
    if (scratch.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
      throw new UnfinishedException(
          "The temporary folder %s is full, so a program could not write there. Make room, or set TMPDIR."
              .formatted(scratch.getParent()));
    }
  }

  private synchronized Host readyHost() throws IOException, InterruptedException {
    checkOpen();
    Workspace copy = install();
    if (host != null && !(host.isAlive() && copy.clear(requireNonNull(hostFolder)))) {
      endHost();
    }
    if (host == null) {
      try {
        host = Host.start(copy.host());
      } catch (IOException e) {
        throw hosted
            ? new HostRefuses(e)
            : new IOException("Cannot start a process for the program: " + e.getMessage());
      }
      hostFolder = copy.folder(host);
      copy.clear(hostFolder);
    }
    return host;
  }

  private synchronized Workspace install() throws IOException, InterruptedException {
    if (workspace == null) {
      checkOpen();
      if (stdin != null) {
        // An earlier try was cut short.
        stdin.close();
        for (Path entry : Scratch.list(scratch)) {
          Scratch.delete(entry);
        }
      }
      stdin = new RandomAccessFile(scratch.resolve(Workspace.STDIN).toFile(), "rw");
      workspace = program.install(scratch, hosted);
    }
    return workspace;
  }

  private Workspace workspace() {
    return requireNonNull(workspace);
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

  /** The hash of the program's files on this machine. */
  public @Nullable String version() throws IOException, InterruptedException {
    return install().version();
  }

  /** The folder as the last run left it. */
  synchronized Optional<Path> folder() {
    return Optional.ofNullable(host == null ? null : hostFolder);
  }

  /** The names of the files that runs have made or changed in the program's folder. */
  public List<String> filesMade() throws IOException {
    FileTime since = Files.getLastModifiedTime(scratch);
    Optional<Path> folder = folder();
    return folder.isEmpty() ? List.of() : Scratch.filesSince(folder.get(), since);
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
