package clocksaudit.program.launch;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Measures one run through /proc: its memory, its processes and threads, and its time.
 *
 * <p>The program's clock is wall time, less the time that it waited for a core. So sleeping counts,
 * and other work on the machine does not. The clock is never behind the time that the program would
 * need on idle cores, so it gains nothing if its own threads keep each other waiting.
 */
public final class UsageMeter {
  private static final long BETWEEN_SAMPLES = TimeUnit.MILLISECONDS.toNanos(30);
  private static final long MAX_BETWEEN_SAMPLES = TimeUnit.MILLISECONDS.toNanos(250);
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+)");
  private static final Pattern PROPORTIONAL = Pattern.compile("\\nPss:\\s*(\\d+)");

  /**
   * A run is starved once its wall time exceeds {@link #MAX_SLOWDOWN} times its own time by this
   * much.
   */
  private static final long PATIENCE = TimeUnit.MINUTES.toNanos(1);

  private static final int MAX_SLOWDOWN = 20;

  /** The nanoseconds that one thread has spent on a core, and waiting for one. */
  private record ThreadTimes(long running, long waiting) {}

  private final HostConnection host;
  private final long start;
  private Map<String, ThreadTimes> threads = Map.of();

  private long nextSample = BETWEEN_SAMPLES;
  private long waitedNanos;
  private long runningNanos;
  private long peakKib;
  private int tasks;

  /** For a run that began at this {@link System#nanoTime}. */
  UsageMeter(HostConnection host, long start) {
    this.start = start;
    this.host = host;
  }

  /** The time on the program's clock. */
  long nanos() {
    long wall = wallNanos();
    return Math.max(wall - waitedNanos, Math.min(wall, runningNanos));
  }

  private long wallNanos() {
    return System.nanoTime() - start;
  }

  boolean isStarved() {
    return wallNanos() > PATIENCE + MAX_SLOWDOWN * nanos();
  }

  long peakKib() {
    return peakKib;
  }

  /** The processes and threads of the program at the last sample. */
  int tasks() {
    return tasks;
  }

  void sampleIfDue() {
    if (wallNanos() >= nextSample) {
      sample();
    }
  }

  void sample() {
    long now = wallNanos();
    List<Long> processes = host.programProcesses();
    Map<String, ThreadTimes> latest = threadTimes(processes);
    tasks = latest.size();
    Map<String, ThreadTimes> ofHost = threadTimes(host.ownProcesses());
    latest.putAll(ofHost);
    // The host's threads have a past, which is no part of this run.
    addTimes(threads.isEmpty() ? ofHost : threads, latest);
    threads = latest;

    long kib = memoryKib(processes);
    // As processes end, the others' shares of their pages grow, so one sum can count a page twice.
    if (kib > peakKib) {
      peakKib =
          Math.max(peakKib, processes.size() == 1 ? kib : Math.min(kib, memoryKib(processes)));
    }
    // On a machine with many processes a sample is costly, and must stay a small share of the time.
    nextSample =
        now + Math.max(BETWEEN_SAMPLES, Math.min(MAX_BETWEEN_SAMPLES, 20 * (wallNanos() - now)));
  }

  /**
   * Threads wait side by side, so only the longest of their waits can have held the program up. The
   * system reports a wait only when it ends, so one may be longer than the time between samples.
   */
  private void addTimes(Map<String, ThreadTimes> before, Map<String, ThreadTimes> after) {
    long longestWait = 0;
    long longestRunning = 0;
    long allRunning = 0;
    for (Map.Entry<String, ThreadTimes> thread : after.entrySet()) {
      ThreadTimes earlier = before.getOrDefault(thread.getKey(), new ThreadTimes(0, 0));
      longestWait = Math.max(longestWait, thread.getValue().waiting - earlier.waiting);
      longestRunning = Math.max(longestRunning, thread.getValue().running - earlier.running);
      allRunning += thread.getValue().running - earlier.running;
    }
    waitedNanos += longestWait;
    runningNanos += Math.max(longestRunning, allRunning / CORES);
  }

  private static Map<String, ThreadTimes> threadTimes(Collection<Long> processes) {
    Map<String, ThreadTimes> times = new HashMap<>();
    for (long process : processes) {
      for (String thread : Executable.namesIn(Path.of("/proc/" + process + "/task"))) {
        String[] fields =
            ProcessTree.read("/proc/" + process + "/task/" + thread + "/schedstat").split(" ", -1);
        times.put(
            thread,
            fields.length < 2
                ? new ThreadTimes(0, 0)
                : new ThreadTimes(Long.parseLong(fields[0]), Long.parseLong(fields[1])));
      }
    }
    return times;
  }

  /** Where there are several processes, a page that they share is split among them. */
  private static long memoryKib(List<Long> processes) {
    long kib = 0;
    for (long process : processes) {
      Matcher size =
          PROPORTIONAL.matcher(
              processes.size() > 1 ? ProcessTree.read("/proc/" + process + "/smaps_rollup") : "");
      if (!size.find()) {
        size = RESIDENT.matcher(ProcessTree.read("/proc/" + process + "/status"));
        if (!size.find()) {
          continue;
        }
      }
      kib += Long.parseLong(size.group(1));
    }
    return kib;
  }
}
