package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Knows the processes of one host: its descendants and, on Linux, any orphan that is in its session
 * or has its family's name in the environment. The host's process id is used only while the host
 * lives, since after that it may be a stranger's.
 */
final class ProcessTree {
  static final String FAMILY_VARIABLE = "CLOCKS_AUDIT_RUN";

  private static final boolean HAS_PROC = Files.isReadable(Path.of("/proc/self/stat"));

  private static final int FEW_PIDS = 128;
  private static final int FEW_ROUNDS = 12;
  private static final int MAX_ROUNDS = 1000;

  private final Process host;
  private final String family;
  private Set<Long> spared = Set.of();
  private long newestSeen;

  ProcessTree(Process host, String family) {
    this.host = host;
    this.family = family;
  }

  /** What runs now is part of the host, and not of any program. */
  void spareThoseRunning() {
    newestSeen = newestPid();
    spared =
        Stream.concat(Stream.of(host.toHandle()), host.descendants())
            .map(ProcessHandle::pid)
            .collect(Collectors.toSet());
  }

  /** Whether anything that was started since the last call still runs. */
  boolean checkForLeftoverProcesses() {
    long since = newestSeen;
    newestSeen = newestPid();
    // Looking at every process after every state would cost more than running the program.
    boolean few = HAS_PROC && newestSeen >= since && newestSeen - since <= FEW_PIDS;
    return (few ? LongStream.rangeClosed(since + 1, newestSeen).filter(this::isMember) : members())
        .anyMatch(pid -> !spared.contains(pid));
  }

  Set<Long> ownProcesses() {
    return spared;
  }

  /** The descendants of the host that are not part of it. */
  List<Long> programProcesses() {
    return host.descendants().map(ProcessHandle::pid).filter(pid -> !spared.contains(pid)).toList();
  }

  /** Ends all but the host's own processes. False if new ones keep coming. */
  boolean endProgram() {
    return endAllBut(spared, FEW_ROUNDS);
  }

  /** Ends the others first, while the host still makes them easy to find. */
  void endAll() {
    endAllBut(Set.of(host.pid()), MAX_ROUNDS);
    host.toHandle().destroyForcibly();
    host.onExit().join();
    endAllBut(Set.of(host.pid()), MAX_ROUNDS);
  }

  private boolean endAllBut(Set<Long> kept, int rounds) {
    for (int round = 0; round < rounds; round++) {
      // A handle knows when its process started, so it never hits a later owner of the id.
      List<ProcessHandle> others =
          members()
              .filter(pid -> !kept.contains(pid))
              .mapToObj(ProcessHandle::of)
              .flatMap(Optional::stream)
              .filter(process -> !HAS_PROC || isMember(process.pid()))
              .toList();
      if (others.isEmpty()) {
        return true;
      }
      others.forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1L << Math.min(2 * round, 6)));
    }
    return false;
  }

  private LongStream members() {
    return HAS_PROC
        ? Stream.of(requireNonNull(new File("/proc").list()))
            .filter(name -> Character.isDigit(name.charAt(0)))
            .mapToLong(Long::parseLong)
            .filter(this::isMember)
        : host.descendants().mapToLong(ProcessHandle::pid);
  }

  private boolean isMember(long pid) {
    String[] stat = stat(Long.toString(pid));
    if (stat.length < 5 || stat[0].equals("Z")) {
      return false;
    }
    String hostPid = Long.toString(host.pid());
    for (String[] at = stat; host.isAlive() && at.length == 5; at = stat(at[1])) {
      if (at[1].equals(hostPid) || at[3].equals(hostPid)) {
        return true;
      }
    }
    return read("/proc/" + pid + "/environ").contains(family);
  }

  /** The state, the parent, the group, the session and the rest, which follow the name. */
  private static String[] stat(String pid) {
    String stat = read("/proc/" + pid + "/stat");
    return stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
  }

  private static long newestPid() {
    String load = read("/proc/loadavg").strip();
    return load.isEmpty() ? 0 : Long.parseLong(load.substring(load.lastIndexOf(' ') + 1));
  }

  /** Empty if the process has gone, or is someone else's. */
  static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
