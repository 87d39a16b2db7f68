package clocksaudit.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Ends a program with everything that it started. An orphan is nobody's descendant, so on Linux it
 * is known by its session, or, if it has left that, by a mark in its environment.
 */
final class Reaper {
  static final String MARK_VARIABLE = "CLOCKS_AUDIT_RUN";

  private static final boolean HAS_PROC = Files.isReadable(Path.of("/proc/self/stat"));
  private static final String OWN_PID = Long.toString(ProcessHandle.current().pid());
  private static final int FEW_PIDS = 128;

  /** Process ids cannot come full circle this fast. */
  private static final long BRIEF_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final int MAX_ROUNDS = 1000;

  private final String mark = UUID.randomUUID().toString();

  String mark() {
    return mark;
  }

  /** Ends the process, which started this long ago, and whatever is left of its family. */
  void end(Process process, long ageNanos) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
    for (int round = 0; HAS_PROC && round < MAX_ROUNDS; round++) {
      LongStream suspects =
          round == 0 && ageNanos < BRIEF_NANOS ? startedAfter(process.pid()) : everyPid();
      long[] strays = suspects.filter(pid -> isStray(pid, process.pid())).toArray();
      if (strays.length == 0) {
        return;
      }
      LongStream.of(strays)
          .forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
  }

  /** Looking at every process after every state would cost more than running the program. */
  private static LongStream startedAfter(long pid) {
    String load = read("/proc/loadavg").strip();
    long newest = load.isEmpty() ? 0 : Long.parseLong(load.substring(load.lastIndexOf(' ') + 1));
    return newest >= pid && newest - pid <= FEW_PIDS
        ? LongStream.rangeClosed(pid + 1, newest)
        : everyPid();
  }

  private static LongStream everyPid() {
    return Stream.of(requireNonNull(new File("/proc").list()))
        .filter(name -> Character.isDigit(name.charAt(0)))
        .mapToLong(Long::parseLong);
  }

  private boolean isStray(long pid, long leader) {
    String stat = read("/proc/" + pid + "/stat");
    // After the name, in brackets, come the state, the parent, the group and the session.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
    if (fields.length < 5 || fields[0].equals("Z")) {
      return false;
    }
    return fields[3].equals(Long.toString(leader))
        || (!fields[1].equals(OWN_PID) && read("/proc/" + pid + "/environ").contains(mark));
  }

  /** Empty if the process has gone, or is someone else's. */
  private static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
