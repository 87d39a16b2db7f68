package clocksaudit.program.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host process for Java: it runs a program in a new class loader each time. It is a process of
 * its own, with nothing but the JDK and {@link FreshClasses}. Its arguments are the stdin file, the
 * folder of the classes, and the class to start.
 */
public final class JavaWarmHost {
  /** These stand in for the fields of {@link FileDescriptor}, which a program may close. */
  public static @Nullable FileDescriptor in;

  public static @Nullable FileDescriptor out;
  public static @Nullable FileDescriptor err;

  /** Where in the program's folder its classes lie as the host needs them. */
  public static final String FOLDER = "clocks-audit-warm";

  private static final int SETTLE_MILLIS = 50;
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");
  private static final Thread HOST = Thread.currentThread();
  private static final Locale LOCALE = Locale.getDefault();

  /** As in the JDK's own System.out, where it decides how much is lost without a flush. */
  private static final int BUFFER_BYTES = Runtime.version().feature() < 19 ? 128 : 8192;

  private static final ThreadGroup THREADS =
      new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
          if (!(failure instanceof Exit)) {
            super.uncaughtException(thread, failure);
          }
        }
      };

  private static volatile JavaWarmHost current = new JavaWarmHost();

  private final List<Closeable> streams = new ArrayList<>();
  private final CountDownLatch released = new CountDownLatch(1);
  private volatile int status;
  private boolean over;

  /** Unwinds a thread whose program has exited. */
  private static final class Exit extends Error {}

  private JavaWarmHost() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    BufferedReader marks =
        new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), UTF_8));
    PrintStream reports = System.out;
    PrintStream messages = System.err;

    Map<String, byte[]> classes = classes(Path.of(args[1], FOLDER));
    String report = "0 0 0";
    for (String mark = marks.readLine(), last = null;
        mark != null;
        last = mark, mark = marks.readLine()) {
      if (last != null) {
        current.unwind();
        current = new JavaWarmHost();
        report = current.run(classes, args[0], args[2]);
      }
      messages.println(mark);
      reports.println(mark + " " + report);
    }
    Runtime.getRuntime().halt(0);
  }

  /** The class files in a folder, by their paths. */
  public static Map<String, byte[]> classes(Path folder) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        String name = folder.relativize(file).toString();
        if (name.endsWith(".class") && Files.isRegularFile(file, NOFOLLOW_LINKS)) {
          classes.put(name, Files.readAllBytes(file));
        }
      }
    }

    return classes;
  }

  private static void callMain(Map<String, byte[]> classes, String name)
      throws ReflectiveOperationException {
    Method main = requireNonNull(new FreshClasses(classes).mainOf(name));
    main.setAccessible(true);
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.invoke(
        instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
  }

  /** The most memory that this process has ever had, or 0 where the system does not say. */
  private static long peakKib() {
    try (InputStream in = new FileInputStream("/proc/self/status")) {
      Matcher peak = PEAK.matcher(new String(in.readAllBytes(), ISO_8859_1));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException notLinux) {
      return 0;
    }
  }

  /** Returns what follows the mark in the host's report. */
  private String run(Map<String, byte[]> classes, String stdin, String name)
      throws IOException, InterruptedException {
    FileInputStream input = new FileInputStream(stdin);
    FileOutputStream output = new FileOutputStream("/dev/stdout");
    FileOutputStream errors = new FileOutputStream("/dev/stderr");
    streams.addAll(List.of(input, output, errors));
    in = input.getFD();
    out = output.getFD();
    err = errors.getFD();
    System.setIn(new BufferedInputStream(input));
    System.setOut(new PrintStream(new BufferedOutputStream(output, BUFFER_BYTES), true, UTF_8));
    System.setErr(new PrintStream(new BufferedOutputStream(errors, BUFFER_BYTES), true, UTF_8));
    Locale.setDefault(LOCALE);
    new Thread(THREADS, () -> start(classes, name), "main").start();
    boolean exited = !awaitThreads();
    exited |= !end(status);
    boolean unused = Thread.interrupted();
    boolean left = false;
    for (Thread thread : threads()) {
      // After an exit, threads that wait will be unwound. Any other must end, or the host is
      // replaced.
      if (!exited || thread.getState() != Thread.State.WAITING) {
        thread.join(exited ? 1 : SETTLE_MILLIS);
        left |= thread.isAlive() && !(exited && thread.getState() == Thread.State.WAITING);
      }
    }
    return (left ? -1 : status & 0xff) + " " + peakKib() + " " + (left ? 2 : 0);
  }

  /** A run that fails is repeated in a new process, so nothing but its status matters here. */
  private void start(Map<String, byte[]> classes, String name) {
    try {
      callMain(classes, name);
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      // An Error from a static initialiser arrives as it is, and not wrapped in an exception.
      synchronized (this) {
        status = over ? status : 1;
      }
    }
  }

  /** Waits as a JVM does, for every thread that is not a daemon. False if an exit came first. */
  private static boolean awaitThreads() {
    try {
      for (boolean waited = true; waited; ) {
        waited = false;
        for (Thread thread : threads()) {
          if (!thread.isDaemon()) {
            thread.join();
            waited = true;
          }
        }
      }
      return true;
    } catch (InterruptedException exit) {
      return false;
    }
  }

  private static List<Thread> threads() {
    Thread[] threads = new Thread[2 * THREADS.activeCount() + 8];
    return Arrays.asList(threads).subList(0, THREADS.enumerate(threads));
  }

  /**
   * Closes the streams without a flush, as the end of a process would. False if that was done
   * before.
   */
  private synchronized boolean end(int exitStatus) throws IOException {
    if (over) {
      return false;
    }
    over = true;
    status = exitStatus;
    for (Closeable stream : streams) {
      stream.close();
    }
    return true;
  }

  /**
   * Stands in for {@link System#exit}. The thread stops here until its answer has been read, so
   * that no finally block flushes what a real exit would lose.
   */
  public static void exit(int status) throws IOException {
    JavaWarmHost run = current;
    synchronized (run) {
      if (run.end(status)) {
        HOST.interrupt();
      }
    }
    while (run.released.getCount() > 0) {
      try {
        run.released.await();
      } catch (InterruptedException ignored) {
        // Nothing wakes a process that has exited.
      }
    }
    throw new Exit();
  }

  /**
   * Ends the threads of a run that exited. If they will not end, the host does, and is replaced.
   */
  private void unwind() throws InterruptedException {
    released.countDown();
    for (Thread thread : threads()) {
      thread.join(SETTLE_MILLIS);
    }
    if (!threads().isEmpty()) {
      Runtime.getRuntime().halt(1);
    }
  }
}
