package clocksaudit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Spark installation, from which the jar is submitted and daemons are started. */
record SparkHome(Path home, String scala, Map<String, String> environment) {
  /** These JVMs end too soon to gain from the optimising compiler. */
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  /** The Spark that the launcher uses. */
  static SparkHome bundled(Path home) throws IOException {
    Files.createSymbolicLink(home.resolve("jars"), Path.of("target/lib").toAbsolutePath());
    Files.createFile(home.resolve("RELEASE"));
    return new SparkHome(home, "2.13", Map.of());
  }

  /**
   * A whole Spark as a cluster has it, with YARN and, given a version of Hadoop, its S3 connector.
   */
  static SparkHome fetched(String spark, String scala, String... hadoop) throws Exception {
    Path home =
        Path.of("target/spark-" + spark + (hadoop.length > 0 ? "-s3" : "")).toAbsolutePath();
    if (!Files.exists(home.resolve("RELEASE"))) {
      Spawned.start(
              Path.of("src/test/spark"),
              Map.of(),
              "mvn",
              "--batch-mode",
              "-Dspark=" + spark,
              "-Dscala=" + scala,
              Stream.of(hadoop).map(version -> "-Dhadoop=" + version).toList(),
              "-DoutputDirectory=" + home.resolve("jars"),
              "-DincludeScope=runtime",
              "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies")
          .finish()
          .assertStatus(0);
      Files.createFile(home.resolve("RELEASE"));
    }
    return new SparkHome(home, scala, Map.of());
  }

  Spawned submit(Path folder, List<?> sparkOptions, Object... args) throws IOException {
    return start(
        folder,
        "SparkSubmit",
        "--conf",
        "spark.ui.enabled=false",
        "--conf",
        "spark.executor.extraJavaOptions=" + QUICK_START,
        "--conf",
        "spark.driver.extraJavaOptions=" + QUICK_START,
        Cli.words(sparkOptions),
        Path.of("target/clocks-audit.jar").toAbsolutePath(),
        Cli.words(args));
  }

  Spawned start(Path folder, String name, Object... args) throws IOException {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(
        Map.of(
            "SPARK_HOME",
            home.toString(),
            "SPARK_SCALA_VERSION",
            scala,
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME",
            "127.0.0.1",
            "JAVA_HOME",
            System.getProperty("java.home")));
    return Spawned.start(
        folder,
        all,
        Tools.jdk("java"),
        "@" + Path.of("../conf/jvm.options").toAbsolutePath(),
        "-Xmx1g",
        QUICK_START,
        "-Dspark.master.rest.enabled=false",
        "-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")),
        "-cp",
        home
            + "/jars/*"
            + (environment.containsKey("HADOOP_CONF_DIR")
                ? ":" + environment.get("HADOOP_CONF_DIR")
                : ""),
        "org.apache.spark.deploy." + name,
        Cli.words(args));
  }
}
