package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This JVM's end of the pipes to a host, which is a long-lived child process that runs a program
 * afresh whenever it is asked to, so that no run pays for a fork of this JVM or for a sandbox.
 *
 * <p>Every host speaks one protocol. It reads a line that holds the mark, which is a random
 * delimiter. It runs the program on its own stdout and stderr, and then writes the mark and a line
 * end to both. On stdout the mark is followed by the exit status, the peak memory in KiB, and
 * whether the run left anything running: 0 for no, 2 for yes, and 1 if the host cannot tell. For
 * the very first line it runs nothing, which shows that it is ready. A warm host reads its lines
 * from descriptor 3, and reports the status -1 for a run that it cannot reproduce.
 *
 * <p>The host in C also makes a series of runs for one line, which lists the sizes of their inputs
 * after the mark. It follows each run but the last with the mark and a plus, and on stdout with the
 * run's nanoseconds and peak memory. A run that does not end well and quickly is the last.
 */
public final class HostConnection {
  private static final Pattern REPORT = Pattern.compile("(-?\\d{1,4}) (\\d{1,15}) ([012])");
  private static final String HOST_CANNOT_TELL = "1";
  private static final String LEFT_SOMETHING = "2";
  private static final Duration LAST_OUTPUT = Duration.ofMillis(200);
  private static final Duration START_TIME = Duration.ofSeconds(60);

  /** A host dies with the thread that started it, so that thread must last as long as the JVM. */
  private static final ExecutorService STARTER =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(task, "host-starter");
            thread.setDaemon(true);
            return thread;
          });

  final Pipe stdout;
  final Pipe stderr;
  private final String mark;
  private final Process process;
  private final ProcessTree processTree;
  private CountDownLatch ended = new CountDownLatch(0);

  /**
   * How a run ended.
   *
   * @param status minus errno if the start failed, or from a warm host -1 if the run needs a new
   *     process
   * @param leftSomething whether the run left something behind, so that the host must be replaced
   */
  record Report(int status, long peakKib, boolean leftSomething) {}

  /** The host ended before it was ready. The message is what it printed. */
  public static final class DidNotStart extends IOException {
    DidNotStart(String printed) {
      super(printed);
    }
  }

  private HostConnection(Process process, String mark, ProcessTree processTree) {
    this.process = process;
    this.mark = mark;
    this.processTree = processTree;
    stdout = new Pipe(process.getInputStream(), mark);
    stderr = new Pipe(process.getErrorStream(), mark);
  }

  /** Throws, with what the host printed, if it does not start. */
  public static HostConnection start(ProcessBuilder builder)
      throws IOException, InterruptedException {
    String family = UUID.randomUUID().toString();
    builder.environment().put(ProcessTree.FAMILY_VARIABLE, family);
    Process process;
    try {
      // Joining cannot be interrupted, so no process is ever started and then forgotten.
      process = CompletableFuture.supplyAsync(() -> launch(builder), STARTER).join();
    } catch (CompletionException e) {
      throw new IOException(Text.reason(e), e);
    }
    HostConnection host =
        new HostConnection(process, UUID.randomUUID().toString(), new ProcessTree(process, family));
    boolean ready = false;
    try {
      host.begin(RunResult.MESSAGE_BYTES, List.of());
      ready = host.await(START_TIME.toMillis()) && host.stdout.report() != null;
    } finally {
      if (!ready) {
        host.end();
      }
    }
    if (!ready) {
      throw new DidNotStart((host.stderr.startAndEnd() + host.stdout.startAndEnd()).strip());
    }
    host.processTree.spareThoseRunning();
    return host;
  }

  private static Process launch(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Starts a run, of whose stdout this many bytes count, or a series if there are sizes of inputs.
   */
  void begin(int maxOutput, List<Integer> sizes) {
    ended = new CountDownLatch(2);
    stdout.expect(ended, maxOutput);
    stderr.expect(ended, RunResult.MESSAGE_BYTES);
    try {
      StringBuilder line = new StringBuilder(mark);
      sizes.forEach(size -> line.append(' ').append(size));
      process.getOutputStream().write(line.append('\n').toString().getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException ignored) {
      // The host has died, which the wait for its report shows.
    }
  }

  /** Waits this long at most, and tells whether the run is over. */
  boolean await(long millis) throws InterruptedException {
    if (ended.await(millis, TimeUnit.MILLISECONDS)) {
      return true;
    }
    if (process.isAlive()) {
      return false;
    }
    // Its last output may still be on its way, but an orphan could hold the pipes open for ever.
    boolean unused = ended.await(LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS);
    return true;
  }

  /** For a run that is over. A host that died reports nothing, and counts as killed. */
  Report report() {
    Matcher fields = REPORT.matcher(requireNonNullElse(stdout.report(), ""));
    if (stderr.report() == null || !fields.matches()) {
      return new Report(RunResult.SIGNALLED + 9, 0, true);
    }
    String left = fields.group(3);
    return new Report(
        Integer.parseInt(fields.group(1)),
        Long.parseLong(fields.group(2)),
        left.equals(HOST_CANNOT_TELL)
            ? processTree.checkForLeftoverProcesses()
            : left.equals(LEFT_SOMETHING));
  }

  Set<Long> ownProcesses() {
    return processTree.ownProcesses();
  }

  List<Long> programProcesses() {
    return processTree.programProcesses();
  }

  /** Ends the program's processes and waits for their last output. False if some still run. */
  boolean endProgram() throws InterruptedException {
    boolean allEnded = processTree.endProgram();
    boolean unused = await(LAST_OUTPUT.toMillis());
    return allEnded;
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  /** Ends the host and all that it started. What they had written can still be taken. */
  public void end() {
    processTree.endAll();
    try {
      process.getOutputStream().close();
      boolean unused = ended.await(LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (IOException ignored) {
      // Its stdin was broken already.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
