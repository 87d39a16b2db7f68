package clocksaudit.job;

import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Certificate;
import clocksaudit.referee.Distances;
import clocksaudit.slice.Slice;
import java.util.concurrent.atomic.LongAdder;
import org.apache.spark.broadcast.Broadcast;

/** Shares the {@link Certificate} out over the executors. */
final class CertificateJob {
  private static final int BLOCKS_PER_TASK = 16_384;

  private CertificateJob() {}

  static void run(Cluster cluster, Puzzle puzzle, Broadcast<Distances> distances)
      throws InterruptedException {
    int blocks = Certificate.blocks(puzzle);
    int tasks = Math.min(blocks, Math.max(cluster.cores(), blocks / BLOCKS_PER_TASK));
    LongAdder checked = new LongAdder();
    cluster.<Long>run(
        "Certifying distances",
        Slice.cut(0, blocks, tasks),
        (range, done) -> Certificate.check(puzzle, distances.value(), range.from(), range.to()),
        checked::add);
    if (checked.sum() != puzzle.states()) {
      throw new UnfinishedException("The BFS distances were not checked exactly once each.");
    }
  }
}
