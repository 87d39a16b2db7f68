package clocksaudit.solver.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A solver that calls System.exit(0) must not look like a pass. A security manager could stop it,
 * but newer JDKs have none. So a shutdown hook asks whether the exit comes from a caller that we
 * know. If it does not, and a guard is open, the hook ends the JVM with the status of an audit that
 * could not finish. An executor's status is no verdict, so it opens no guard, and only reads {@link
 * #exit}.
 */
public final class ExitGuard implements AutoCloseable {
  public static final String MESSAGE =
      "The solver called System.exit, so there is no verdict. Have it return or throw instead.";

  private static final int UNFINISHED = 3;

  /** Our exits come from a signal, from the end of the last thread, from the tool or from Spark. */
  private static final Pattern OUR_CALLERS =
      Pattern.compile(
          "java\\.lang\\.(Terminator.*|Shutdown\\.shutdown)|(clocksaudit\\.cli|org\\.apache\\.spark)\\..*");

  private static final AtomicInteger OPEN = new AtomicInteger();
  private static final AtomicBoolean IS_WATCHING = new AtomicBoolean();
  private static volatile Exit exit = Exit.NONE;

  /** Whether the JVM is ending, and why. */
  public enum Exit {
    NONE,
    NOT_BY_SOLVER,
    BY_SOLVER
  }

  public ExitGuard() {
    OPEN.incrementAndGet();
  }

  /** Call it before any code of a user's runs in this JVM. */
  static void watch() {
    if (!IS_WATCHING.getAndSet(true)) {
      Runtime.getRuntime().addShutdownHook(new Thread(ExitGuard::onExit));
    }
  }

  public static Exit exit() {
    return exit;
  }

  private static void onExit() {
    boolean ours = Thread.getAllStackTraces().values().stream().anyMatch(ExitGuard::isOurExit);
    if (!ours && OPEN.get() > 0) {
      // A test runner replaces System.err with a stream that would not be emptied in time.
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
          .println("clocks-audit: " + MESSAGE);
      Runtime.getRuntime().halt(UNFINISHED);
    }
    exit = ours ? Exit.NOT_BY_SOLVER : Exit.BY_SOLVER;
  }

  /** Of several threads that call exit at once, the one that runs the hooks sets the status. */
  private static boolean runsHooks(StackTraceElement[] stack) {
    return calls(stack).anyMatch("java.lang.Shutdown.runHooks"::equals);
  }

  private static boolean isOurExit(StackTraceElement[] stack) {
    return runsHooks(stack) && calls(stack).anyMatch(OUR_CALLERS.asMatchPredicate());
  }

  private static Stream<String> calls(StackTraceElement[] stack) {
    return Stream.of(stack).map(frame -> frame.getClassName() + "." + frame.getMethodName());
  }

  @Override
  public void close() {
    // Spark stops at an exit too, and that may end the audit before our hook has had its turn.
    if (IS_WATCHING.get()
        && Thread.getAllStackTraces().values().stream().anyMatch(ExitGuard::runsHooks)) {
      onExit();
    }
    OPEN.decrementAndGet();
  }
}
