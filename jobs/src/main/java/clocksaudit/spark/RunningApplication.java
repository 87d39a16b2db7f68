package clocksaudit.spark;

import clocksaudit.progress.Progress;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;

/** Someone else's Spark application. A command neither changes its settings nor stops it. */
record RunningApplication(JavaSparkContext spark) implements Application {
  @Override
  public Settings configure(Map<String, String> given) {
    if (!given.isEmpty()) {
      throw new BadInputException(
          "Spark is running already, so --master and --conf cannot take effect. Give those settings when the context is created.");
    } else if (spark.sc().isStopped()) {
      throw new UnfinishedException("The Spark context has been stopped.");
    }
    return new Settings(spark);
  }

  @Override
  public JavaSparkContext context(Settings settings, String subject, Progress progress) {
    return spark;
  }

  @Override
  public void finish(int exitStatus) {}
}
