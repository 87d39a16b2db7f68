package clocksaudit.spark;

import clocksaudit.analysis.Case;
import clocksaudit.analysis.Census;
import clocksaudit.audit.Cost;
import clocksaudit.audit.Failure;
import clocksaudit.audit.Histogram;
import clocksaudit.audit.Mismatch;
import clocksaudit.audit.Obstacle;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.Slice;
import clocksaudit.audit.SliceResult;
import clocksaudit.audit.Tally;
import clocksaudit.audit.TraitCounts;
import clocksaudit.puzzle.Kind;
import clocksaudit.referee.Algebra;
import clocksaudit.referee.DistanceTable;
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
            TraitCounts.class,
            Census.class,
            Kind.class,
            Obstacle.Cause.class,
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
            Slice.class,
            Receipt.class,
            Mismatch.class,
            Failure.class,
            Cost.class,
            SliceResult.class,
            Obstacle.class,
            Case.class)) {
      kryo.register(type, new RecordSerializer());
    }
    // These hold whole problems, programs or a few matrices, and travel once in an audit.
    for (Class<?> type : List.of(Shared.Parcel.class, Algebra.class)) {
      kryo.register(type, new com.esotericsoftware.kryo.serializers.JavaSerializer());
    }
  }
}
