package clocksaudit.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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

  private final Reaper reaper = new Reaper();
  private final ProcessBuilder builder = new ProcessBuilder();
  private final Thread onExit = new Thread(this::cleanUpOnExit);
  private @Nullable Workspace workspace;
  private @Nullable Process latest;
  private boolean closed;

  private Launcher(Program program) {
    this.program = program;
  }

  static Launcher open(Program program, List<Path> shipped) throws IOException {
    Launcher launcher = new Launcher(program);
    Runtime.getRuntime().addShutdownHook(launcher.onExit);
    try {
      launcher.prepare(shipped);
    } catch (IOException | RuntimeException e) {
      launcher.close();
      throw e;
    }
    return launcher;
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
    requireNonNull(workspace);
    if (program.reads() != null) {
      Files.write(workspace.free(program.reads()), input);
    }
    Path answerFile = program.writes() == null ? null : workspace.free(program.writes());
    latest = Executable.start(program.command().get(0), builder);
    return new Child(program.command().get(0), latest, reaper, new Answers(states), answerFile)
        .feed(program.reads() == null ? input : new byte[0]);
  }

  private synchronized void prepare(List<Path> shipped) throws IOException {
    checkOpen();
    workspace = Workspace.create(program, shipped);
    Path folder = workspace.folder();
    builder.command(Executable.commandLine(program.command(), folder)).directory(folder.toFile());
    builder.redirectOutput(program.writes() == null ? Redirect.PIPE : Redirect.DISCARD);
    builder.environment().put(Reaper.MARK_VARIABLE, reaper.mark());
    builder.environment().put("PWD", folder.toString());
  }

  private void checkOpen() {
    if (closed) {
      throw new UnfinishedException(UnfinishedException.STOPPED);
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
