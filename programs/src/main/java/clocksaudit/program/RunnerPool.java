package clocksaudit.program;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.scratch.TempFolder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Keeps runners between slices, so that a copy of a program and its host are set up once for each
 * core. Whatever is left is removed when the JVM ends.
 */
public final class RunnerPool {
  private record Key(UUID program, boolean warm) {}

  private static final Deque<ProcessRunner> IDLE = new ArrayDeque<>();
  private static final Map<ProcessRunner, Key> ALL = new HashMap<>();

  /**
   * The most runners that have been in use at once, which is also the most that are kept idle. The
   * machine's cores would be no measure, since a container may have the memory for just one task.
   */
  private static int peakInUse;

  static {
    TempFolder.beforeRemoval(RunnerPool::closeAll);
  }

  private RunnerPool() {}

  /** The use of a runner. Closing gives it back. */
  public record Loan(ProcessRunner runner) implements AutoCloseable {
    @Override
    public void close() {
      giveBack(runner);
    }
  }

  public static synchronized Loan borrow(Program program, boolean warm) throws IOException {
    peakInUse = Math.max(peakInUse, ALL.size() - IDLE.size() + 1);
    Key key = new Key(program.id(), warm);
    for (ProcessRunner runner : IDLE) {
      if (key.equals(ALL.get(runner))) {
        IDLE.remove(runner);
        return new Loan(runner);
      }
    }
    ProcessRunner runner = program.newRunner(warm);
    ALL.put(runner, key);
    return new Loan(runner);
  }

  private static synchronized void giveBack(ProcessRunner runner) {
    if (ALL.containsKey(runner)) {
      IDLE.addFirst(runner);
    }
    if (IDLE.size() > peakInUse) {
      close(IDLE.getLast());
    }
  }

  /** Ends this program's runners in this JVM, also those in use. */
  public static synchronized void close(Program program) {
    for (ProcessRunner runner : List.copyOf(ALL.keySet())) {
      if (requireNonNull(ALL.get(runner)).program().equals(program.id())) {
        close(runner);
      }
    }
  }

  private static synchronized void closeAll() {
    List.copyOf(ALL.keySet()).forEach(RunnerPool::close);
  }

  private static void close(ProcessRunner runner) {
    ALL.remove(runner);
    IDLE.remove(runner);
    try {
      runner.close();
    } catch (IOException ignored) {
      // A scratch folder that will not go is no reason to lose a verdict.
    }
  }
}
