package clocksaudit.spark;

import static java.util.Objects.requireNonNull;

import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;
import scala.runtime.BoxedUnit;

/** Spark jobs of one stage, with a partition for each item. Closing cancels those that are left. */
public final class SparkJobs<T, R> implements TaskRunner<T, R>, AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private final Cluster cluster;
  private final JavaSparkContext spark;
  private final Cluster.Task<T, R> task;
  private final Encoding encoding;
  private final List<Job> jobs = new ArrayList<>();
  private final List<Thread> cancelled = new ArrayList<>();
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();

  SparkJobs(Cluster cluster, JavaSparkContext spark, Cluster.Task<T, R> task, Encoding encoding) {
    this.cluster = cluster;
    this.encoding = encoding;
    this.spark = spark;
    this.task = task;
  }

  @Override
  public int cores() {
    return cluster.cores();
  }

  @Override
  public void start(String name, List<T> items) {
    Job job = new Job(name, items);
    jobs.add(job);
    job.thread.start();
  }

  @Override
  public List<T> unfinished() {
    return jobs.stream().flatMap(job -> job.unfinished.values().stream()).toList();
  }

  @Override
  public List<T> cancelIf(Predicate<Collection<T>> test) {
    List<T> items = new ArrayList<>();
    for (Job job : List.copyOf(jobs)) {
      if (test.test(job.unfinished.values())) {
        jobs.remove(job);
        cancelled.add(job.thread);
        job.thread.interrupt();
        items.addAll(job.unfinished.values());
      }
    }
    return items;
  }

  /** It returns early if no task is left waiting for a core, so that more can be started. */
  @Override
  public List<Finished<T, R>> awaitResults() throws InterruptedException {
    cluster.checkWhileWaiting();
    for (Job job : jobs) {
      if (job.failure != null && arrivals.isEmpty()) {
        throw Cluster.unwrapped(job.failure);
      }
    }
    List<Finished<T, R>> results = new ArrayList<>();
    long end = System.nanoTime() + POLL_INTERVAL.toNanos();
    do {
      Arrival arrival = arrivals.poll(end - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (arrival == null) {
        break;
      } else if (jobs.contains(arrival.job)) {
        T item = requireNonNull(arrival.job.unfinished.remove(arrival.partition));
        results.add(new Finished<>(item, decode(encoding, arrival.result)));
        jobs.removeIf(job -> job.unfinished.isEmpty());
      }
    } while (System.nanoTime() < end
        && jobs.stream().mapToInt(job -> job.unfinished.size()).sum() > cores());
    return results;
  }

  /** Tasks that are cut short get time to end their programs and close their files. */
  @Override
  public void close() {
    cancelIf(any -> true);
    try {
      for (Thread thread : cancelled) {
        thread.join();
      }
      if (!cancelled.isEmpty()) {
        cluster.awaitIdle();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // This class has encoded it.
  private static <V> V decode(Encoding encoding, byte[] bytes) {
    return (V) encoding.decode(bytes);
  }

  private final class Arrival {
    final Job job;
    final int partition;
    final byte[] result;

    Arrival(Job job, int partition, byte[] result) {
      this.job = job;
      this.partition = partition;
      this.result = result;
    }
  }

  /** One job. It is also the function that Spark calls with each partition's result. */
  private final class Job extends AbstractFunction2<Object, byte[], BoxedUnit> {
    final Map<Integer, T> unfinished = new LinkedHashMap<>();

    /** Spark's runJob blocks, so each job has a thread. Interrupting it cancels the job. */
    final Thread thread;

    volatile @Nullable Throwable failure;

    Job(String name, List<T> items) {
      items.forEach(item -> unfinished.put(unfinished.size(), item));
      JavaRDD<byte[]> partitions =
          spark
              .parallelize(items.stream().map(encoding::encode).toList(), items.size())
              .setName(name);
      thread = new Thread(() -> run(name, partitions), name);
      thread.setDaemon(true);
    }

    private void run(String name, JavaRDD<byte[]> partitions) {
      // This thread has a copy of the caller's local properties. A tag leaves the job in the
      // caller's
      // job group, so cancelling that group cancels the audit too.
      String tag = "clocks-audit-" + UUID.randomUUID();
      try {
        spark.addJobTag(tag);
        spark.setJobDescription(name);
        spark.setInterruptOnCancel(true);
        spark.setCallSite(name);
        spark
            .sc()
            .runJob(
                partitions.rdd(),
                new OnExecutor<>(task, encoding),
                this,
                ClassTag.apply(Object.class));
      } catch (Throwable e) {
        failure = e;
        cancel(tag);
      }
    }

    private void cancel(String tag) {
      try {
        spark.cancelJobsWithTag(tag);
      } catch (IllegalStateException ignored) {
        // Spark has stopped, and its jobs with it.
      }
    }

    /** It runs on the thread of Spark's scheduler, so it only queues the result. */
    @Override
    public BoxedUnit apply(Object partition, byte[] result) {
      arrivals.add(new Arrival(this, (Integer) partition, result));
      return BoxedUnit.UNIT;
    }
  }

  /** A class and not a lambda, so that Spark's ClosureCleaner need not parse it. */
  private static final class OnExecutor<T, R>
      extends AbstractFunction2<TaskContext, scala.collection.Iterator<byte[]>, byte[]>
      implements Serializable {
    private final Cluster.Task<T, R> task;
    private final Encoding encoding;

    OnExecutor(Cluster.Task<T, R> task, Encoding encoding) {
      this.encoding = encoding;
      this.task = task;
    }

    @Override
    public byte[] apply(TaskContext context, scala.collection.Iterator<byte[]> partition) {
      try {
        return encoding.encode(task.run(decode(encoding, partition.next())));
      } catch (UnfinishedException e) {
        throw new UnfinishedException(Cluster.withMachine(e.getMessage()), e);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (InterruptedException e) {
        throw new UnfinishedException(UnfinishedException.STOPPED, e);
      }
    }
  }
}
