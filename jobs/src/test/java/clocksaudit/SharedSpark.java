package clocksaudit;

import clocksaudit.progress.Progress;
import clocksaudit.spark.Application;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import org.apache.spark.SparkContext;

/** One local Spark context for all the tests of a JVM, which saves starting one for each audit. */
public final class SharedSpark {
  private static Application owner;

  private SharedSpark() {}

  /** Starts it with the tool's own settings, unless it is running. */
  public static SparkContext get() {
    return useMaster(System.getProperty("spark.master", "local[*]"));
  }

  /** The same, with this master. */
  public static synchronized SparkContext useMaster(String master) {
    if (!Application.isRunning() || !SparkContext.getOrCreate().master().equals(master)) {
      stop();
      owner = Application.current();
      try {
        owner.context(owner.configure(Map.of("spark.master", master)), "tests", quietProgress());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return SparkContext.getOrCreate();
  }

  /** A JVM can have only one context, so a test that starts its own calls this first. */
  public static synchronized void stop() {
    if (owner != null) {
      owner.finish(0);
      owner = null;
    }
  }

  public static Progress quietProgress() {
    return new Progress(new PrintWriter(Writer.nullWriter()), false, () -> 0);
  }
}
