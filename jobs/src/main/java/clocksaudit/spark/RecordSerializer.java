package clocksaudit.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Kryo 4 sets fields directly, which records forbid. This goes through the canonical constructor.
 */
final class RecordSerializer extends Serializer<Record> {
  @Override
  public void write(Kryo kryo, Output output, Record record) {
    try {
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        kryo.writeClassAndObject(output, component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }

  @Override
  public Record read(Kryo kryo, Input input, Class<Record> type) {
    Class<?>[] types =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Object[] values = new Object[types.length];
    Arrays.setAll(values, i -> kryo.readClassAndObject(input));
    try {
      return type.getDeclaredConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }
}
