package clocksaudit.program;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A running program. Its pipes are served by other threads, so the one that watches the limits can
 * never be blocked by it.
 */
final class Child {
  private static final ExecutorService PUMPS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "program-pipe");
            thread.setDaemon(true);
            return thread;
          });

  /** A pipe takes this much without a reader. */
  private static final int PIPE_BYTES = 512;

  private static final int POLL_MILLIS = 10;

  /** How long the pipes get to empty, in case a process that we cannot find holds them open. */
  private static final int DRAIN_SECONDS = 3;

  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV", 13, "SIGPIPE", 15,
          "SIGTERM");

  private final String name;
  private final Process process;
  private final Reaper reaper;
  private final Answers answers;
  private final @Nullable Path answerFile;
  private final Tail stderr = new Tail();
  private final CountDownLatch drained = new CountDownLatch(2);
  private final long started = System.nanoTime();

  Child(String name, Process process, Reaper reaper, Answers answers, @Nullable Path answerFile) {
    this.name = name;
    this.process = process;
    this.reaper = reaper;
    this.answers = answers;
    this.answerFile = answerFile;
  }

  Child feed(byte[] input) {
    if (input.length <= PIPE_BYTES) {
      write(input);
    } else {
      PUMPS.execute(() -> write(input));
    }
    PUMPS.execute(() -> drain(process.getInputStream(), answers));
    PUMPS.execute(() -> drain(process.getErrorStream(), stderr));
    return this;
  }

  private void write(byte[] input) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input);
    } catch (IOException ignored) {
      // A program is free not to read its input.
    }
  }

  private void drain(InputStream from, OutputStream to) {
    try (from) {
      from.transferTo(to);
    } catch (IOException ignored) {
      // The answers refuse a flood, and remember it.
    } finally {
      drained.countDown();
    }
  }

  Run await(Duration patience, IntConsumer progress) throws IOException, InterruptedException {
    boolean late = false;
    try {
      for (boolean ended = false; !ended && !late && !flooded(); ) {
        ended = process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
        late = !flooded() && answers.nanosOnCurrent() > patience.toNanos();
        progress.accept(answers.finished());
      }
    } finally {
      reaper.end(process, System.nanoTime() - started);
    }
    int status = process.waitFor();
    boolean whole = drained.await(DRAIN_SECONDS, TimeUnit.SECONDS);
    Executable.checkStarted(name, status, stderr.text());
    boolean answered = answerFile == null || readAnswerFile(answerFile);
    Run run =
        new Run(
            answers,
            null,
            describe(status) + (whole ? "" : ", its output still open"),
            stderr.text(),
            System.nanoTime() - started);
    if (late) {
      return run.failing(
          Kind.TIMED_OUT,
          "no answer in %s s".formatted(Text.decimal(patience.toMillis() / 1000.0, 3)));
    }
    if (flooded()) {
      return run.failing(Kind.TOO_MUCH_OUTPUT, "an answer of more than 1 MiB");
    }
    if (status != 0) {
      return run.failing(Kind.CRASHED, run.ending());
    }
    return answered ? run : run.failing(Kind.MALFORMED, "it wrote no answer file");
  }

  private boolean flooded() {
    return answers.flooded()
        || (answerFile != null && answerFile.toFile().length() > Answers.MAX_ANSWER_BYTES);
  }

  private boolean readAnswerFile(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      answers.write(in.readNBytes(Answers.MAX_ANSWER_BYTES));
    }
    return true;
  }

  /** Java reports a signal as a shell does, so it cannot be told from the same exit status. */
  private static String describe(int status) {
    int signal = status - SIGNALLED;
    if (signal < 1 || signal > 31) {
      return "exit status " + status;
    }
    return "exit status %d (signal %d%s)"
        .formatted(status, signal, SIGNALS.containsKey(signal) ? ", " + SIGNALS.get(signal) : "");
  }
}
