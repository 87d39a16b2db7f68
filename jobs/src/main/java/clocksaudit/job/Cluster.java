package clocksaudit.job;

import clocksaudit.message.BadInputException;
import clocksaudit.message.UnfinishedException;
import clocksaudit.slice.Slice;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Spark, as the audit uses it: named jobs over slices, whose results arrive one by one. */
final class Cluster implements AutoCloseable {
  private static final int POLL_MILLIS = 100;
  private static final Duration CANCEL_TIME = Duration.ofSeconds(5);

  /**
   * While the JVM exits, Spark does not report the end of a task, so this is waited out in full.
   */
  private static final Duration EXIT_TIME = Duration.ofSeconds(1);

  private final JavaSparkContext spark;
  private final List<String> shippedFiles;
  private final Progress progress;
  private final RunningTasks running;

  /** Work for an executor. It may tell, as it goes, how much of the slice is done. */
  interface Task<R> extends Serializable {
    R run(Slice slice, LongConsumer done) throws IOException, InterruptedException;
  }

  private record Arrival<R>(Slice slice, R result) {}

  Cluster(Settings settings, Progress progress) {
    this.shippedFiles = settings.shippedFiles();
    this.spark = Startup.start(settings);
    this.progress = progress;
    this.running = new RunningTasks(spark.sc().longAccumulator());
    spark.sc().addSparkListener(running);
  }

  int cores() {
    return spark.defaultParallelism();
  }

  String sparkVersion() {
    return spark.version();
  }

  <T> Broadcast<T> broadcast(T value) {
    return spark.broadcast(value);
  }

  List<String> shippedFiles() {
    return shippedFiles;
  }

  /** Runs the task on every slice. */
  <R> void run(String name, List<Slice> slices, Task<R> task, Consumer<R> receiver)
      throws InterruptedException {
    run(name, slices, task, receiver, () -> false);
  }

  /** Hands over one result for each slice, however often Spark tries it, until there is enough. */
  <R> void run(
      String name, List<Slice> slices, Task<R> task, Consumer<R> receiver, BooleanSupplier enough)
      throws InterruptedException {
    progress.begin(name, slices.stream().mapToLong(Slice::size).sum());
    BlockingQueue<Arrival<R>> arrivals = new LinkedBlockingQueue<>();
    SimpleFutureAction<BoxedUnit> job = submit(name, slices, task, arrivals);
    try {
      long done = 0;
      for (int left = slices.size(); left > 0 && !enough.getAsBoolean(); ) {
        Arrival<R> arrival = arrivals.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (arrival != null) {
          left--;
          done += arrival.slice().size();
          receiver.accept(arrival.result());
        } else if (job.isCompleted() && job.value().get().isFailure()) {
          throw failure(job.value().get().failed().get());
        }
        progress.reach(done + running.statesDone());
        if (running.becameOverdue()) {
          progress.note(
              "No executor has taken any work yet. Check that the cluster has cores and memory free.");
        }
      }
    } finally {
      // Tasks that are cut short get time to end their programs and close their files.
      spark.cancelAllJobs();
      running.awaitNone(Interruption.happened() ? EXIT_TIME : CANCEL_TIME);
    }
  }

  private <R> SimpleFutureAction<BoxedUnit> submit(
      String name, List<Slice> slices, Task<R> task, BlockingQueue<Arrival<R>> arrivals) {
    spark.setJobGroup(name, name, /* interruptOnCancel= */ true);
    spark.setCallSite(name);
    LongAccumulator meter = running.meter();
    Function1<Iterator<Slice>, R> onExecutor =
        (Function1<Iterator<Slice>, R> & Serializable)
            partition -> attempt(task, partition.next(), meter);
    return spark
        .sc()
        .submitJob(
            spark.parallelize(slices, slices.size()).rdd(),
            onExecutor,
            CollectionConverters.asScala(
                    IntStream.range(0, slices.size()).<Object>mapToObj(i -> i).toList())
                .toSeq(),
            (index, result) -> {
              arrivals.add(new Arrival<>(slices.get((Integer) index), result));
              return BoxedUnit.UNIT;
            },
            () -> BoxedUnit.UNIT);
  }

  private static <R> R attempt(Task<R> task, Slice slice, LongAccumulator meter) {
    try {
      return task.run(slice, done -> meter.add(Math.max(0, done - meter.sum())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new UnfinishedException(UnfinishedException.STOPPED, e);
    }
  }

  /** Our own failures say best what went wrong, so they are taken out of Spark's wrapping. */
  private static RuntimeException failure(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInputException || cause instanceof UnfinishedException) {
        return (RuntimeException) cause;
      }
    }
    return new IllegalStateException(failure);
  }

  @Override
  public void close() {
    spark.close();
  }
}
