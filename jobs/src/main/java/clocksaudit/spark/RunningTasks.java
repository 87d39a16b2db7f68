package clocksaudit.spark;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.jspecify.annotations.Nullable;

/** Knows which tasks are running. It never bears on a verdict. */
final class RunningTasks extends SparkListener {
  private static final Duration OVERDUE = Duration.ofSeconds(30);

  private final Set<Long> running = new HashSet<>();

  private @Nullable Instant firstAsked;
  private boolean awaitingFirst = true;

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart event) {
    awaitingFirst = false;
    running.add(event.taskInfo().taskId());
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    running.remove(event.taskInfo().taskId());

    notifyAll();
  }

  /** True once at most: when the first task has been waiting long for an executor. */
  synchronized boolean takeOverdueWarning() {
    if (firstAsked == null) {
      firstAsked = Instant.now();
    }
    boolean overdue = awaitingFirst && firstAsked.plus(OVERDUE).isBefore(Instant.now());
    awaitingFirst &= !overdue;
    return overdue;
  }

  /** For after all jobs are cancelled. */
  synchronized void awaitNone(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!running.isEmpty() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
