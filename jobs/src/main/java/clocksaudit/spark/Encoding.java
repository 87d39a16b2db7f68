package clocksaudit.spark;

import clocksaudit.judge.Assignment;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.puzzle.MismatchKind;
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
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.pool.KryoPool;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.util.Utils;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * Turns the items and results of tasks into bytes. Spark is handed only those, so the audit works
 * with any serializer that a context has, and needs nothing registered with it.
 */
enum Encoding {
  /**
   * For the slices and their results, which are many. A class that is not registered is an error.
   */
  KRYO {
    @Override
    byte[] encode(Object value) {
      Output output = new Output(4096, -1);
      return KRYOS.run(
          kryo -> {
            kryo.writeClassAndObject(output, value);
            return output.toBytes();
          });
    }

    @Override
    Object decode(byte[] bytes) {
      return KRYOS.run(kryo -> kryo.readClassAndObject(new Input(bytes)));
    }
  },

  /** For values that travel seldom, such as the findings of a diagnosis. */
  JAVA {
    @Override
    byte[] encode(Object value) {
      return Utils.serialize(value);
    }

    @Override
    Object decode(byte[] bytes) {
      return Utils.deserialize(bytes, Encoding.class.getClassLoader());
    }
  };

  private static final KryoPool KRYOS = new KryoPool.Builder(Encoding::newKryo).build();

  abstract byte[] encode(Object value);

  abstract Object decode(byte[] bytes);

  private static Kryo newKryo() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(true);
    kryo.setInstantiatorStrategy(
        new Kryo.DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    for (Class<?> type :
        List.of(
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
            long[][][].class)) {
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
    return kryo;
  }
}
