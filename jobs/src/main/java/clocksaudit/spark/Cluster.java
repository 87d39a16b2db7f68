package clocksaudit.spark;

import clocksaudit.audit.Slice;
import clocksaudit.message.Text;
import clocksaudit.referee.Distances;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/** Spark, as the audit uses it: named jobs with a task for each slice. */
public final class Cluster implements AutoCloseable {
  private static final int POLL_MILLIS = 50;
  private static final Duration CANCEL_TIME = Duration.ofSeconds(3);

  private final JavaSparkContext spark;
  private final Settings settings;
  private final Interruption interruption;
  private final Consumer<String> notes;
  private final RunningTasks tasks = new RunningTasks();

  /** Work for an executor. */
  public interface Task<R> extends Serializable {
    R run(Slice slice) throws IOException, InterruptedException;
  }

  /** Starts Spark. The notes are for the user. */
  public Cluster(Settings settings, Interruption interruption, Consumer<String> notes) {
    this.settings = settings;
    this.interruption = interruption;
    this.notes = notes;
    this.spark = Startup.start(settings);
    spark.sc().addSparkListener(tasks);
  }

  public int cores() {
    return spark.defaultParallelism();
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

  public Shared<Distances> share(Distances distances) {
    return new Shared<>(spark.broadcast(distances), Distances.class);
  }

  public <T extends Serializable> Shared<T> share(T value, Class<T> type) {
    return new Shared<>(spark.broadcast(new Shared.Parcel(value)), type);
  }

  /** Starts a job, which gives one result for each slice however often Spark tries it. */
  public <R> Future<List<R>> submit(String name, List<Slice> slices, Task<R> task) {
    spark.setJobGroup(name, name, /* interruptOnCancel= */ true);
    spark.setCallSite(name);
    tasks.submitted(slices.size());
    return spark.parallelize(slices, slices.size()).map(new Step<>(task)).collectAsync();
  }

  /** A class and not a lambda, which Spark would take apart in search of Scala's closures. */
  private record Step<R>(Task<R> task)
      implements org.apache.spark.api.java.function.Function<Slice, R> {
    @Override
    public R call(Slice slice) throws IOException, InterruptedException {
      return task.run(slice);
    }
  }

  /** Runs a job to its end. */
  public <R> List<R> run(String name, List<Slice> slices, Task<R> task)
      throws InterruptedException {
    Future<List<R>> job = submit(name, slices, task);
    Optional<List<R>> results = Optional.empty();
    try {
      while (results.isEmpty()) {
        results = poll(job, true);
      }
      return results.get();
    } finally {
      if (results.isEmpty()) {
        cancelAll();
      }
    }
  }

  /** Runs one task, whose result Kryo need not know. */
  public <R extends Serializable> R runOne(String name, Task<R> task, Class<R> type)
      throws InterruptedException {
    List<Shared.Parcel> results =
        run(name, Slice.cut(0, 1, 1), slice -> new Shared.Parcel(task.run(slice)));
    return type.cast(results.get(0).content());
  }

  /** A job's results, if it has ended or, with a wait, ends within a moment. */
  public <R> Optional<List<R>> poll(Future<List<R>> job, boolean wait) throws InterruptedException {
    try {
      return Optional.of(job.get(wait ? POLL_MILLIS : 0, TimeUnit.MILLISECONDS));
    } catch (TimeoutException running) {
      interruption.check();
      if (tasks.becameOverdue()) {
        notes.accept(
            "No executor has taken any work yet. Check that the cluster has cores and memory free.");
      }
      return Optional.empty();
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  /** How many tasks are waiting or running. It may lag behind, and is then too high. */
  public int unfinishedTasks() {
    return tasks.unfinished();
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
