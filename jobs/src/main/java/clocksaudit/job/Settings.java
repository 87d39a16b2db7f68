package clocksaudit.job;

import clocksaudit.message.Text;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.util.Utils;

/** Spark's settings: the user's first, then spark-submit's, then ours. */
public final class Settings {
  /** The launcher sets this to its editable copy of the defaults. */
  private static final String DEFAULTS_PROPERTY = "clocks-audit.defaults";

  private final SparkConf spark = new SparkConf();

  public Settings(Map<String, String> given) throws IOException {
    given.forEach(spark::set);
    String file = System.getProperty(DEFAULTS_PROPERTY);
    Properties defaults = new Properties();
    defaults.load(
        new StringReader(
            file == null
                ? Text.resource(Settings.class, "spark-defaults.conf")
                : Files.readString(Path.of(file))));
    defaults
        .stringPropertyNames()
        .forEach(key -> spark.setIfMissing(key, defaults.getProperty(key).strip()));
    spark.setIfMissing("spark.master", "local[*]").setIfMissing("spark.app.name", "clocks-audit");
    append("spark.kryo.registrator", Registrator.class.getName());
    if (isLocal()) {
      spark
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          .setIfMissing("spark.driver.host", "127.0.0.1")
          .setIfMissing("spark.ui.enabled", "false")
          // Otherwise a task that runs out of memory ends the driver, with Spark's own exit status.
          .setIfMissing("spark.executor.killOnFatalError.depth", "0");
    } else if (!spark.contains("spark.submit.deployMode")) {

      Stream.of(JavaSparkContext.jarOfClass(Settings.class))
          .forEach(jar -> append("spark.jars", "file:" + jar));
    }
  }

  private void append(String key, String value) {
    spark.set(key, spark.contains(key) ? spark.get(key) + "," + value : value);
  }

  public Configuration hadoop() {
    return SparkHadoopUtil.get().newConfiguration(spark);
  }

  SparkConf spark() {
    return spark;
  }

  boolean isLocal() {
    return master().matches("local(\\[.*)?");
  }

  String master() {
    return spark.get("spark.master");
  }

  long executorBytes() {
    return spark.getSizeAsMb("spark.executor.memory", "1g") << 20;
  }

  /** The names under which executors find the files that are sent with the job. */
  List<String> shippedFiles() {
    return Stream.of(
            "spark.files", "spark.archives", "spark.yarn.dist.files", "spark.yarn.dist.archives")
        .flatMap(key -> Stream.of(spark.get(key, "").split(",")))
        .filter(file -> !file.isBlank())
        .map(file -> Utils.resolveURI(file.strip()))
        .map(
            uri -> Objects.requireNonNullElse(uri.getFragment(), new File(uri.getPath()).getName()))
        .toList();
  }
}
