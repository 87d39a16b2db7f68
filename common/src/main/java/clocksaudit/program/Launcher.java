package clocksaudit.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts one session's processes, one at a time, and owns their workspace. Closing it, which the
 * end of the JVM also does, removes all that they left.
 */
final class Launcher implements Closeable {
  private final Program program;
  private final List<Path> shipped;
  private final Reaper reaper = new Reaper();
  private final ProcessBuilder builder = new ProcessBuilder();
  private final Thread onExit = new Thread(this::cleanUpOnExit);
  private @Nullable Workspace workspace;
  private @Nullable Process latest;
  private boolean closed;

  Launcher(Program program, List<Path> shipped) {
    this.program = program;
    this.shipped = shipped;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /**
   * Runs the program on the input for some states.
   *
   * @param patience how long any one answer may take
   * @param progress hears how many answers have come
   */
  Run run(String input, int states, Duration patience, IntConsumer progress)
      throws IOException, InterruptedException {
    Child child = start(input.getBytes(UTF_8), states);
    Run run = child.await(patience, progress);
    synchronized (this) {
      // A process that we ended on the way out did not crash.
      checkOpen();
    }
    return run;
  }

  /** Runs the program on one state. A time-out counts only if it happens twice. */
  Run runAlone(String input) throws IOException, InterruptedException {
    Run run = run(input, 1, program.timeLimit(), answers -> {});
    return run.fault() == Kind.TIMED_OUT ? run(input, 1, program.timeLimit(), answers -> {}) : run;
  }

  private synchronized Child start(byte[] input, int states) throws IOException {
    checkOpen();
    if (workspace == null) {
      workspace = Workspace.create(program, shipped);
      configure(workspace.folder());
    }
    if (program.reads() != null) {
      Files.write(workspace.free(program.reads()), input);
    }
    Path answerFile = program.writes() == null ? null : workspace.free(program.writes());
    latest = Executable.start(program.command().get(0), builder);
    return new Child(program.command().get(0), latest, reaper, new Answers(states), answerFile)
        .feed(program.reads() == null ? input : new byte[0]);
  }

  private void configure(Path folder) {
    builder.command(Executable.commandLine(program.command(), folder)).directory(folder.toFile());
    builder.redirectOutput(program.writes() == null ? Redirect.PIPE : Redirect.DISCARD);
    builder.environment().put(Reaper.MARK_VARIABLE, reaper.mark());
    builder.environment().put("PWD", folder.toString());
  }

  private void checkOpen() {
    if (closed) {
      throw new UnfinishedException("The audit was stopped.");
    }
  }

  @Override
  public void close() throws IOException {
    cleanUp();
    Runtime.getRuntime().removeShutdownHook(onExit);
  }

  private void cleanUpOnExit() {
    try {
      cleanUp();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void cleanUp() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    if (latest != null) {
      reaper.end(latest, Long.MAX_VALUE);
    }
    if (workspace != null) {
      workspace.delete();
    }
  }
}
