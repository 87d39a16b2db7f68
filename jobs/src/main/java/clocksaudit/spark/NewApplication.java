package clocksaudit.spark;

import clocksaudit.progress.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Spark application that one command owns. It starts when it is first needed, and stops with the
 * command's exit status, which Spark puts in its event log and passes on to YARN.
 */
final class NewApplication implements Application {
  private static final Logger LOG = LoggerFactory.getLogger(NewApplication.class);

  private @Nullable JavaSparkContext context;

  /**
   * In YARN's cluster mode this also starts Spark, since YARN fails an application that has not
   * done so within 100 seconds, or that ends without it.
   */
  @Override
  public Settings configure(Map<String, String> given) throws IOException {
    Settings settings = new Settings(given);
    if (settings.isYarn() && settings.isClusterMode()) {
      context = Startup.start(settings, "clocks-audit");
    }
    return settings;
  }

  @Override
  public JavaSparkContext context(Settings settings, String subject, Progress progress) {
    if (context == null) {
      progress.begin("Starting Spark", 1);
      context = Startup.start(settings, "clocks-audit: " + subject);
    }
    return context;
  }

  /** There are none, since spark-submit gives its --jars to the class loader. */
  @Override
  public List<Path> fetchJars(Path folder) {
    return List.of();
  }

  @Override
  public void finish(int exitStatus) {
    if (context != null) {
      LOG.info("Stopping Spark, with exit status {}.", exitStatus);
      context.sc().stop(exitStatus);
    }
  }
}
