package clocksaudit.spark;

import clocksaudit.judge.Assignment;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.referee.bfs.DistanceTable;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Histogram;
import clocksaudit.tally.KindTally;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Observation;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import clocksaudit.tally.TraitCounts;
import com.esotericsoftware.kryo.Kryo;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.serializer.KryoRegistrator;

/** Registers with Kryo everything that is broadcast, sent to a task as data, or sent back. */
public final class Registrator implements KryoRegistrator {
  @Override
  public void registerClasses(Kryo kryo) {
    for (Class<?> type :
        List.of(
            DistanceTable.class,
            Tally.class,
            Histogram.class,
            KindTally.class,
            Observation.Type.class,
            TraitCounts.class,
            MismatchKind.class,
            Obstacle.Cause.class,
            Recurrence.class,
            ArrayList.class,
            TreeMap.class,
            long[].class,
            long[][].class,
            long[][][].class,
            Object[].class)) {
      kryo.register(type);
    }
    for (Class<? extends Record> type :
        List.of(
            Assignment.class,
            StopLimits.class,
            StopLimits.Failures.class,
            StopLimits.Time.class,
            Range.class,
            Slice.class,
            Attempt.class,
            Mismatch.class,
            PlacedMismatch.class,
            Observation.class,
            PeakUsage.class,
            TaskResult.class,
            Obstacle.class)) {
      kryo.register(type, new RecordSerializer());
    }
    // These hold whole problems, programs, findings or a few matrices, and travel seldom.
    for (Class<?> type : List.of(Shared.JavaSerialized.class, Algebra.class)) {
      kryo.register(type, new com.esotericsoftware.kryo.serializers.JavaSerializer());
    }
  }
}
