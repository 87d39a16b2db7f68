package clocksaudit.spark;

import clocksaudit.order.Range;
import clocksaudit.referee.Distances;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/** Spark, as the audit uses it: named jobs with a task for each part of a range. */
public final class Cluster implements AutoCloseable {
  private static final int POLL_MILLIS = 10;
  private static final Duration CANCEL_TIME = Duration.ofSeconds(3);

  private final JavaSparkContext spark;
  private final Settings settings;
  private final Interruption interruption;
  private final Consumer<String> notes;
  private final RunningTasks tasks = new RunningTasks();

  /** Work for an executor. */
  public interface Task<R> extends Serializable {
    R run(Range part) throws IOException, InterruptedException;
  }

  /** Starts Spark, under this name unless the user has given one. The notes are for the user. */
  public Cluster(
      Settings settings, String name, Interruption interruption, Consumer<String> notes) {
    this.settings = settings;
    this.interruption = interruption;
    this.notes = notes;
    settings.nameApplication(name);
    this.spark = Startup.start(settings);
    spark.sc().addSparkListener(tasks);
  }

  /** How many tasks can run at once. */
  public int cores() {
    return Math.max(1, spark.defaultParallelism() / settings.coresPerTask());
  }

  public String sparkVersion() {
    return spark.version();
  }

  public Settings settings() {
    return settings;
  }

  public Interruption interruption() {
    return interruption;
  }

  public Counter counter(String name) {
    return new Counter(spark.sc().longAccumulator(name));
  }

  public Shared<Distances> share(Distances distances) {
    return new Shared<>(spark.broadcast(distances), Distances.class);
  }

  public <T extends Serializable> Shared<T> share(T value, Class<T> type) {
    return new Shared<>(spark.broadcast(new Shared.JavaSerialized(value)), type);
  }

  /** Starts a job, which gives one result for each part however often Spark tries it. */
  public <R> Future<List<R>> submit(String name, List<Range> parts, Task<R> task) {
    spark.setJobGroup(name, name, /* interruptOnCancel= */ true);
    spark.setCallSite(name);

    return spark.parallelize(parts, parts.size()).map(new Step<>(task)).collectAsync();
  }

  /** A class and not a lambda, which Spark would take apart in search of Scala's closures. */
  private record Step<R>(Task<R> task)
      implements org.apache.spark.api.java.function.Function<Range, R> {
    @Override
    public R call(Range part) throws IOException, InterruptedException {
      return task.run(part);
    }
  }

  /** Runs a job to its end. */
  public <R> List<R> run(String name, List<Range> parts, Task<R> task) throws InterruptedException {
    Future<List<R>> job = submit(name, parts, task);
    try {
      while (!job.isDone()) {
        awaitAny(List.of(job));
      }
      return results(job);
    } finally {
      if (!job.isDone()) {
        cancelAll();
      }
    }
  }

  /** Runs one task, whose result Kryo need not know. */
  public <R extends Serializable> R runOne(String name, Task<R> task, Class<R> type)
      throws InterruptedException {
    List<Shared.JavaSerialized> results =
        run(name, List.of(Range.ofOne(0)), part -> new Shared.JavaSerialized(task.run(part)));
    return type.cast(results.get(0).content());
  }

  /**
   * Waits a moment for one of these jobs to end, the first being the likeliest. It hears Ctrl-C.
   */
  public void awaitAny(Collection<? extends Future<?>> jobs) throws InterruptedException {
    try {
      if (jobs.stream().noneMatch(Future::isDone)) {
        jobs.iterator().next().get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      }
    } catch (ExecutionException | TimeoutException ignored) {
      // A job's failure is thrown when its results are asked for.
    }
    interruption.check();
    if (tasks.becameOverdue()) {
      notes.accept(
          "No executor has taken any work yet. Check that the cluster has cores and memory free.");
    }
  }

  /** The results of a job that has ended. */
  public <R> List<R> results(Future<List<R>> job) throws InterruptedException {
    try {
      return job.get();
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  /** Sends a file of the driver's to the executors, unless they are the driver. */
  public void ship(String path) {
    if (!settings.isLocal()) {
      spark.addFile(new File(path).toURI().toString());
    }
  }

  /** Tasks that are cut short get time to end their programs and close their files. */
  public void cancelAll() throws InterruptedException {
    spark.cancelAllJobs();
    tasks.awaitNone(CANCEL_TIME);
  }

  /** Our own failures say best what went wrong, so they are taken out of Spark's wrapping. */
  private static RuntimeException failure(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof RuntimeException ours
          && ours.getClass().getName().startsWith("clocksaudit.")) {
        return ours;
      }
    }
    return new IllegalStateException(failure);
  }

  /** In a task: the name of its executor. */
  public static String executor() {
    return SparkEnv.get().executorId();
  }

  /** In a task: where its machine has a file that was sent with the job. */
  public static String shippedFile(String name) {
    // YARN puts them in the container's folder, and not among Spark's own files.
    String fetched = SparkFiles.get(name);
    return new File(fetched).exists() ? fetched : new File(name).getAbsolutePath();
  }

  @Override
  public void close() {
    try {
      spark.close();
    } catch (RuntimeException e) {
      notes.accept("Spark did not stop cleanly: " + Text.reason(e));
    }
  }
}
