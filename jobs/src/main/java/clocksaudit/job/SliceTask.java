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

    List<Path> shipped = shippedFiles.stream().map(name -> Path.of(SparkFiles.get(name))).toList();
    try (SliceFiles files = new SliceFiles(attempts, attempt, plan.puzzle(), plan.solutions());
        Session session = plan.solver().open(plan.puzzle(), shipped)) {
      SliceAudit audit =
          new SliceAudit(plan.puzzle(), plan.referee(distances), plan.stopAfter(), files, done);
      // Setting up is not timed, because later slices are sized by the time for each state.
      long start = System.nanoTime();
      Tally tally = audit.run(selection, slice, session);
      long elapsedMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      Slice judged = new Slice(slice.number(), slice.from(), slice.from() + (int) tally.states());
      return new Result(
          new Receipt(judged, tally.mismatches(), SparkEnv.get().executorId(), elapsedMs, attempt),
          tally);
    }
  }
}
