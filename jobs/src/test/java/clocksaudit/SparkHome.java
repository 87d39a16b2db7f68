package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Spark installation, from which the jar is submitted and daemons are started. */
record SparkHome(
    Path home, String scala, Map<String, String> environment, List<String> javaOptions) {
  /** These JVMs end too soon to gain from the optimising compiler or a concurrent collector. */
  static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  SparkHome(Path home, String scala, Map<String, String> environment) {
    this(home, scala, environment, QUICK_START);
  }

  /** The Spark that the launcher uses. */
  static SparkHome bundled(Path home) throws Exception {
    Files.createSymbolicLink(home.resolve("jars"), Path.of("target/lib").toAbsolutePath());
    Files.createFile(home.resolve("RELEASE"));
    // A class-data archive, recorded from one small audit, shortens the start of every later JVM.
    Path archive = home.resolve("classes.jsa");
    new SparkHome(
            home, "2.13", Map.of(), Cli.words(QUICK_START, "-XX:ArchiveClassesAtExit=" + archive))
        .submit(home, List.of("--master", "local"), "run", "--puzzle", "merlin")
        .finish()
        .assertStatus(0);
    return new SparkHome(
        home, "2.13", Map.of(), Cli.words(QUICK_START, "-XX:SharedArchiveFile=" + archive));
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
        "spark.executor.extraJavaOptions=" + String.join(" ", javaOptions),
        "--conf",
        "spark.executor.extraClassPath=" + home + "/jars/*",
        "--conf",
        "spark.driver.extraJavaOptions=" + String.join(" ", javaOptions),
        "--conf",
        "spark.driver.extraClassPath=" + home + "/jars/*",
        Cli.words(sparkOptions),
        Path.of("target/clocks-audit.jar").toAbsolutePath(),
        Cli.words(args));
  }

  /** Runs {@link OwnSession} on a Java class that is among its jars, and is wrong on one state. */
  void checkOwnSession(Path folder, List<?> sparkOptions) throws Exception {
    assertThat(ownSession(folder, sparkOptions, "return null;").assertStatus(0).out().lines())
        .containsExactly("384fef53eb14612e", "1 mismatches", "7 rows");
  }

  /** The solver runs this code on one state. */
  Cli ownSession(Path folder, List<?> sparkOptions, String code) throws Exception {
    Path solver = RowClass.jar(folder, "if (%s) { %s }".formatted(RowClass.PLANTED, code));
    Path session =
        RowClass.pack(
            folder.resolve("session.jar"),
            Path.of("target/test-classes"),
            "clocksaudit/OwnSession.class");
    return submit(
            folder,
            Cli.words(
                "--class",
                OwnSession.class.getName(),
                "--jars",
                solver.toUri() + "," + session,
                sparkOptions),
            List.of("--puzzle", Cli.ROW, "--solver", "mine.Row", "--output", "report"))
        .finish();
  }

  /** The same installation, for processes that have this loopback address. */
  SparkHome at(String address) {
    return new SparkHome(
        home,
        scala,
        Map.of("SPARK_LOCAL_IP", address, "SPARK_LOCAL_HOSTNAME", address),
        javaOptions);
  }

  Spawned start(Path folder, String name, Object... args) throws IOException {
    Map<String, String> all =
        new HashMap<>(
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
    all.putAll(environment);
    return Spawned.start(
        folder,
        all,
        Tools.jdk("java"),
        "@" + Path.of("../conf/jvm.options").toAbsolutePath(),
        "-Xmx1g",
        javaOptions,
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
