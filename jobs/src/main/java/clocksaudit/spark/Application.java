package clocksaudit.spark;

import clocksaudit.progress.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;

/** The Spark application in which a command runs: a new one, or one that is running already. */
public interface Application {
  /** The application that is running in this JVM, or else a new one. */
  static Application current() {
    return isRunning() ? of(SparkContext.getOrCreate()) : new NewApplication();
  }

  /** Whether this JVM has a Spark context. */
  static boolean isRunning() {
    // The first test spares a command that needs no Spark the loading of its classes.
    return SparkEnv.get() != null && SparkContext$.MODULE$.getActive().isDefined();
  }

  /** The application of someone else's context, which is left running. */
  static Application of(SparkContext context) {
    return new RunningApplication(new JavaSparkContext(context));
  }

  /** Its settings, given those of --master and --conf. */
  Settings configure(Map<String, String> given) throws IOException;

  /** Its context. If that has yet to start, it is named after what it audits. */
  JavaSparkContext context(Settings settings, String subject, Progress progress);

  /** Copies the jars that a running context has been given to this folder. */
  List<Path> fetchJars(Path folder) throws IOException;

  /** Is called when the command has ended. */
  void finish(int exitStatus);
}
