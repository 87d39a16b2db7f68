package clocksaudit.spark;

import java.io.Serializable;

/** A value of the driver's that each executor fetches once, however many tasks use it. */
public interface Shared<T> extends Serializable {
  T get();
}
