package clocksaudit.job;

import clocksaudit.diagnosis.Census;
import clocksaudit.puzzle.Kind;
import clocksaudit.referee.Distances;
import clocksaudit.slice.Receipt;
import clocksaudit.slice.Slice;
import clocksaudit.tally.Histogram;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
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
            Distances.class,
            Tally.class,
            Histogram.class,
            TraitCounts.class,
            Census.class,
            Kind.class,
            ArrayList.class,
            TreeMap.class,
            long[].class,
            long[][].class,
            Object[].class)) {
      kryo.register(type);
    }
    for (Class<? extends Record> type :
        List.of(Slice.class, Receipt.class, Mismatch.class, SliceTask.Result.class)) {
      kryo.register(type, new RecordSerializer());
    }
  }
}
