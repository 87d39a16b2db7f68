package clocksaudit.job;

import clocksaudit.referee.Distances;
import clocksaudit.report.Folder;
import clocksaudit.report.SliceFiles;
import clocksaudit.slice.Receipt;
import clocksaudit.slice.Selection;
import clocksaudit.slice.Slice;
import clocksaudit.slice.SliceAudit;
import clocksaudit.solver.Session;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;

/** What an executor does with a slice: solves it, judges it and writes its rows. */
record SliceTask(
    Plan plan,
    Broadcast<Distances> distances,
    Selection selection,
    Folder attempts,
    List<String> shippedFiles)
    implements Cluster.Task<SliceTask.Result> {
  record Result(Receipt receipt, Tally tally) implements Serializable {}

  @Override
  public Result run(Slice slice, LongConsumer done) throws IOException, InterruptedException {
    long attempt = TaskContext.get().taskAttemptId();
    long start = System.nanoTime();
    List<Path> shipped = shippedFiles.stream().map(name -> Path.of(SparkFiles.get(name))).toList();
    Tally tally;
    try (SliceFiles files = new SliceFiles(attempts, attempt, plan.puzzle(), plan.solutions());
        Session session = plan.solver().open(plan.puzzle(), shipped)) {
      tally =
          new SliceAudit(plan.puzzle(), plan.referee(distances), plan.stopAfter(), files, done)
              .run(selection, slice, session);
    }
    Slice judged = new Slice(slice.number(), slice.from(), slice.from() + (int) tally.states());
    long elapsedMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    return new Result(
        new Receipt(judged, tally.mismatches(), SparkEnv.get().executorId(), elapsedMs, attempt),
        tally);
  }
}
