package clocksaudit.job;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Follows the tasks under way, and how far each has come by its executor's last heartbeat. An
 * accumulator counts twice on a retry, so this feeds the progress bar and never a verdict.
 */
final class RunningTasks extends SparkListener {
  private static final Duration OVERDUE = Duration.ofSeconds(30);

  private final LongAccumulator meter;
  private final Map<Object, Long> doneByTask = new HashMap<>();

  private @Nullable Instant firstAsked;
  private boolean awaitingFirst = true;

  RunningTasks(LongAccumulator meter) {
    this.meter = meter;
  }

  LongAccumulator meter() {
    return meter;
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart event) {
    awaitingFirst = false;
    doneByTask.put(event.taskInfo().taskId(), 0L);
  }

  @Override
  public synchronized void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate event) {
    for (var task : CollectionConverters.asJava(event.accumUpdates())) {
      for (AccumulableInfo info : CollectionConverters.asJava(task._4())) {
        if (info.id() == meter.id()) {
          doneByTask.replace(task._1(), (Long) info.update().get());
        }
      }
    }
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    doneByTask.remove(event.taskInfo().taskId());
    notifyAll();
  }

  /** True once at most: when the first task has been waiting long for an executor. */
  synchronized boolean becameOverdue() {
    if (firstAsked == null) {
      firstAsked = Instant.now();
    }
    boolean overdue = awaitingFirst && firstAsked.plus(OVERDUE).isBefore(Instant.now());
    awaitingFirst &= !overdue;
    return overdue;
  }

  synchronized long statesDone() {
    return doneByTask.values().stream().mapToLong(Long::longValue).sum();
  }

  synchronized void awaitNone(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!doneByTask.isEmpty() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
