package clocksaudit.spark;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.util.Utils;

/** Spark's settings: the user's first, then spark-submit's, then ours. */
public final class Settings {

  private final SparkConf spark;
  private final Supplier<Configuration> hadoop;
  private final boolean areGiven;
  private final boolean hasDefaultMaster;
  private final boolean isOfRunningContext;

  /**
   * Those of a context that is running. Its user may have added Hadoop settings since it started.
   */
  Settings(JavaSparkContext running) {
    spark = running.getConf();
    hadoop = () -> new Configuration(running.hadoopConfiguration());
    areGiven = true;
    hasDefaultMaster = false;
    isOfRunningContext = true;
  }

  /** For a context that has yet to start. */
  public Settings(Map<String, String> given) throws IOException {
    isOfRunningContext = false;
    spark = new SparkConf();
    hadoop = () -> SparkHadoopUtil.get().newConfiguration(spark);
    given.forEach(spark::set);
    Properties defaults = new Properties();
    defaults.load(new StringReader(Packaged.conf(Settings.class, "spark-defaults.conf")));
    defaults
        .stringPropertyNames()
        .forEach(key -> spark.setIfMissing(key, defaults.getProperty(key).strip()));
    hasDefaultMaster = !spark.contains("spark.master");
    spark.setIfMissing("spark.master", "local[*]");

    boolean submitted = spark.contains("spark.submit.deployMode");
    areGiven = submitted || !given.isEmpty();
    if (isLocal() && !submitted) {
      spark.setIfMissing("spark.ui.enabled", "false");
    }
    if (isLocal()) {
      spark
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          .setIfMissing("spark.driver.host", "127.0.0.1")
          // The executor is this very process. After Ctrl-Z it has only been silent, and is not
          // lost.
          .setIfMissing("spark.network.timeout", "3650d")
          .setIfMissing("spark.executor.heartbeat.maxFailures", Integer.toString(Integer.MAX_VALUE))
          // Otherwise a task that runs out of memory ends the driver, with Spark's own exit status.
          .setIfMissing("spark.executor.killOnFatalError.depth", "0");
    } else if (!submitted) {

      Stream.of(JavaSparkContext.jarOfClass(Settings.class))
          .forEach(jar -> append("spark.jars", "file:" + jar));
    }
  }

  /** Where the user has given no name, spark-submit sets that of the jar or of its main class. */
  void nameApplication(String name) {
    if (spark.get("spark.app.name", "").matches("|.*\\.jar|clocksaudit\\.cli\\.Main")) {
      spark.set("spark.app.name", name);
    }
  }

  /** Unless the user has chosen a master, uses at most this many cores. True if that is fewer. */
  public boolean limitDefaultCores(long cores) {
    boolean isFewer = hasDefaultMaster && cores < Runtime.getRuntime().availableProcessors();
    if (isFewer) {
      spark.set("spark.master", "local[%s]".formatted(cores));
    }
    return isFewer;
  }

  private void append(String key, String value) {
    spark.set(key, spark.contains(key) ? spark.get(key) + "," + value : value);
  }

  public Configuration hadoop() {
    return hadoop.get();
  }

  SparkConf spark() {
    return spark;
  }

  /** Whether the user has given any settings, or has used spark-submit. */
  public boolean areGiven() {
    return areGiven;
  }

  boolean isOfRunningContext() {
    return isOfRunningContext;
  }

  public boolean isLocal() {
    return master().matches("local(\\[.*)?");
  }

  /** Whether tasks run in this JVM, and see the same static fields as the driver. */
  boolean tasksShareOurClasses() {
    return isLocal() && !spark.getBoolean("spark.executor.userClassPathFirst", false);
  }

  String master() {
    return spark.get("spark.master");
  }

  /**
   * Whether executors run in containers with a limit on their memory, as on YARN and Kubernetes.
   */
  public boolean hasContainers() {
    return isYarn() || master().startsWith("k8s:");
  }

  /** Whether the driver runs on the cluster, and not where the job was submitted. */
  boolean isClusterMode() {
    return spark.get("spark.submit.deployMode", "client").equals("cluster");
  }

  public boolean isYarn() {
    return master().equals("yarn");
  }

  /**
   * The most tasks that an executor of a cluster may run at once. A standalone executor takes all
   * the cores of its worker, unless a setting limits it.
   */
  public int maxTasksPerExecutor() {
    int cores =
        hasContainers()
            ? spark.getInt("spark.executor.cores", 1)
            : spark.getInt(
                "spark.executor.cores", spark.getInt("spark.cores.max", Integer.MAX_VALUE));
    return (int) (cores / spark.getDouble("spark.task.cpus", 1));
  }

  public long executorBytes() {
    return spark.getSizeAsMb("spark.executor.memory", "1g") << 20;
  }

  /** The memory of an executor's container beside its heap, by Spark's own rule. */
  public long executorOverheadMib() {
    double factor =
        spark.getDouble(
            "spark.executor.memoryOverheadFactor",
            isYarn() ? 0.1 : spark.getDouble("spark.kubernetes.memoryOverheadFactor", 0.1));
    long byDefault =
        Math.max(
            (long) (factor * (double) (executorBytes() >> 20)),
            spark.getSizeAsMb("spark.executor.minMemoryOverhead", "384m"));
    return spark.getSizeAsMb("spark.executor.memoryOverhead", byDefault + "m");
  }

  /** The names under which executors find the files that are sent with the job. */
  public List<String> shippedNames() {
    return shipped()
        .map(uri -> requireNonNullElse(uri.getFragment(), new File(uri.getPath()).getName()))
        .toList();
  }

  /** Those of the files that are on this machine. Refuses one that is missing. */
  public List<Path> shippedFromHere() {
    // In YARN's cluster mode they were on the machine that submitted the job, and the driver has
    // copies in its folder.
    if (isYarn() && isClusterMode()) {
      return List.of();
    }
    List<Path> files =
        shipped()
            .filter(uri -> uri.getScheme().equals("file"))
            .map(uri -> Path.of(uri.getPath()))
            .toList();
    for (Path file : files) {
      if (!Files.exists(file)) {
        throw new BadInputException(
            "There is no file %s to send with the job. Check --files and spark.files."
                .formatted(file));
      }
    }
    return files;
  }

  private Stream<URI> shipped() {
    return Stream.of(
            "spark.files", "spark.archives", "spark.yarn.dist.files", "spark.yarn.dist.archives")
        .flatMap(key -> Stream.of(spark.get(key, "").split(",")))
        .filter(file -> !file.isBlank())
        .map(file -> Utils.resolveURI(file.strip()));
  }
}
