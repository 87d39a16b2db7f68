package clocksaudit.job;

import clocksaudit.diagnosis.Census;
import clocksaudit.diagnosis.Condition;
import clocksaudit.referee.Distances;
import clocksaudit.slice.Receipt;
import clocksaudit.slice.Selection;
import clocksaudit.slice.Slice;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;

/** Takes a {@link Census} of the states that the receipts cover. */
record CensusJob(Cluster cluster, SliceTask judging, List<Receipt> receipts)
    implements Census.Taker {
  private static final int TASKS_PER_CORE = 2;

  @Override
  public Census take(List<Condition> conditions) throws InterruptedException {
    // The task must not capture this record, which holds the cluster.
    Plan plan = judging.plan();
    Broadcast<Distances> distances = judging.distances();
    Selection selection = judging.selection();
    List<Slice> judged = receipts.stream().map(Receipt::judged).toList();
    Census total = new Census(plan.puzzle(), conditions.size());
    cluster.<Census>run(
        "Looking for a pattern",
        Slice.cut(0, judged.size(), Math.min(judged.size(), TASKS_PER_CORE * cluster.cores())),
        (range, done) ->
            Census.of(
                plan.puzzle(),
                plan.referee(distances),
                selection,
                judged.subList(range.from(), range.to()),
                conditions),
        total::merge);
    return total;
  }
}
