package clocksaudit.spark;

import static java.util.Objects.requireNonNull;

import clocksaudit.progress.Progress;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.executor.OutputMetrics;
import org.jspecify.annotations.Nullable;

/**
 * Spark, as one audit uses it: named jobs with a task for each item of a list. Closing it removes
 * what the audit has added to the context, and leaves the context running.
 */
public final class Cluster implements AutoCloseable {
  private static final Duration CANCEL_TIME = Duration.ofSeconds(3);

  private final Application application;
  private final Settings settings;
  private final Interruption interruption;
  private final Progress progress;
  private final RunningTasks tasks = new RunningTasks();
  private final IdentityHashMap<Object, Broadcast<?>> broadcasts = new IdentityHashMap<>();
  private final List<LocalValue<?>> localValues = new ArrayList<>();
  private @Nullable JavaSparkContext spark;

  /** Work for an executor. */
  public interface Task<T, R> extends Serializable {
    R run(T item) throws IOException, InterruptedException;
  }

  public Cluster(
      Application application, Settings settings, Interruption interruption, Progress progress) {
    this.application = application;
    this.settings = settings;
    this.interruption = interruption;
    this.progress = progress;
  }

  /**
   * Starts Spark, unless it is running. Until then only the settings may be used, so an audit that
   * is refused or stored already does not wait for Spark.
   */
  public void connect(String subject) {
    spark = application.context(settings, subject, progress);
    spark.sc().addSparkListener(tasks);
  }

  private JavaSparkContext spark() {
    return requireNonNull(spark, "not connected");
  }

  /** How many tasks can run at once, on the executors that there are now. */
  public int cores() {
    SparkContext context = spark().sc();
    // The default parallelism would not do, since the user may have set it to anything.
    return Math.max(
        1,
        context.maxNumConcurrentTasks(context.resourceProfileManager().defaultResourceProfile()));
  }

  /** Whether an executor, now or later, may run more than one task at a time. */
  boolean executorsRunSeveralTasks() {
    return (settings.isLocal() ? cores() : settings.maxTasksPerExecutor()) > 1;
  }

  /**
   * Whether something besides one task may fill an executor's heap: other tasks, or the caller's
   * data.
   */
  public boolean isHeapShared() {
    return executorsRunSeveralTasks() || settings.isOfRunningContext();
  }

  public String sparkVersion() {
    return spark().version();
  }

  public String applicationId() {
    return spark().sc().applicationId();
  }

  public Settings settings() {
    return settings;
  }

  public Progress progress() {
    return progress;
  }

  public Interruption interruption() {
    return interruption;
  }

  public Counter counter(String name) {
    return new Counter(spark().sc().longAccumulator(name));
  }

  /** An array that two values hold is broadcast once. */
  public <T extends Serializable> Shared<T> share(T value, Class<T> type) throws IOException {
    if (settings.tasksShareOurClasses()) {
      LocalValue<T> local = LocalValue.of(value, type);
      localValues.add(local);
      return local;
    }
    return new BroadcastValue<>(
        value, type, array -> broadcasts.computeIfAbsent(array, spark()::broadcast));
  }

  /** For jobs whose items and results are registered in {@link Encoding#KRYO}. */
  public <T, R> SparkJobs<T, R> jobs(Task<T, R> task) {
    return new SparkJobs<>(this, spark(), task, Encoding.KRYO);
  }

  /**
   * Runs one job to its end, shows its progress, and hands over each item with its result. They
   * travel by Java's serialisation.
   */
  public <T, R> void run(String name, List<T> items, Task<T, R> task, BiConsumer<T, R> receiver)
      throws InterruptedException {
    if (items.isEmpty()) {
      return;
    }
    progress.begin(name, items.size());
    try (SparkJobs<T, R> jobs = new SparkJobs<>(this, spark(), task, Encoding.JAVA)) {
      jobs.start(name, items);
      for (int done = 0; done < items.size(); progress.reach(done)) {
        for (var finished : jobs.awaitResults()) {
          receiver.accept(finished.item(), finished.result());
          done++;
        }
      }
    }
  }

  /**
   * Throws after Ctrl-C, and tells the user if the first task has been waiting long for an
   * executor.
   */
  void checkWhileWaiting() {
    interruption.check();
    if (tasks.takeOverdueWarning()) {
      progress.note(
          "No executor has taken any work yet. Check that the cluster has cores and memory free.");
    }
  }

  /** Waits a few seconds at most for cancelled tasks to end. */
  void awaitIdle() throws InterruptedException {
    tasks.awaitNone(CANCEL_TIME);
  }

  @Override
  public void close() {
    localValues.forEach(LocalValue::forget);
    broadcasts.keySet().forEach(BroadcastValue::forget);
    if (spark != null && !spark.sc().isStopped()) {
      spark.sc().removeSparkListener(tasks);
      broadcasts.values().forEach(Broadcast::destroy);
    }
  }

  /** Our own failures say best what went wrong, so they are taken out of Spark's wrapping. */
  static RuntimeException unwrapped(Throwable failure) {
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

  /** In a task: tells Spark's UI and event log how much the task has written. */
  public static void reportOutput(long records, long bytes) {
    OutputMetrics metrics = TaskContext.get().taskMetrics().outputMetrics();
    metrics.setRecordsWritten(records);
    metrics.setBytesWritten(bytes);
  }

  /** Whether this process is the driver, which in local mode runs the tasks too. */
  public static boolean isDriver() {
    return executor().equals("driver");
  }

  /** In a task: a message that on a cluster also says where the trouble is. */
  public static String withMachine(@Nullable String message) {
    return isDriver()
        ? String.valueOf(message)
        : "On executor %s at %s: %s"
            .formatted(executor(), SparkEnv.get().blockManager().blockManagerId().host(), message);
  }

  /** In a task: where its machine has a file that was sent with the job. */
  public static String shippedFile(String name) {
    // YARN puts them in the container's folder, and not among Spark's own files.
    String fetched = SparkFiles.get(name);
    return new File(fetched).exists() ? fetched : new File(name).getAbsolutePath();
  }
}
