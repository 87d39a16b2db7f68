package clocksaudit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real Spark master with two one-core workers, each a process on loopback. */
final class Standalone implements AutoCloseable {

  private final Path home;
  private final String url;
  private final List<Spawned> daemons = new ArrayList<>();

  Standalone(Path home) throws IOException {
    this.home = home;
    this.url = "spark://127.0.0.1:" + freePort();
    Files.createSymbolicLink(home.resolve("jars"), Path.of("target/lib").toAbsolutePath());
    Files.createFile(home.resolve("RELEASE"));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  void start() throws Exception {
    daemon("I have been elected leader", "master.Master", "--port", URI.create(url).getPort());
    for (String worker : List.of("a", "b")) {
      daemon(
          "Successfully registered",
          "worker.Worker",
          "--cores",
          1,
          "--memory",
          "2g",
          "--work-dir",
          home.resolve(worker),
          url);
    }
  }

  private void daemon(String ready, String name, Object... args) throws Exception {
    Spawned daemon = java(home, name, "--host", "127.0.0.1", "--webui-port", 0, Cli.words(args));
    daemons.add(daemon);
    daemon.await(() -> Files.readString(daemon.err()).contains(ready));
  }

  String url() {
    return url;
  }

  /**
   * Submits the jar in client mode. Both workers have joined before the first slice is given out.
   */
  Spawned submit(Path folder, List<?> sparkOptions, Object... args) throws IOException {
    return java(
        folder,
        "SparkSubmit",
        "--master",
        url,
        "--conf",
        "spark.ui.enabled=false",
        "--conf",
        "spark.cores.max=2",
        "--conf",
        "spark.scheduler.minRegisteredResourcesRatio=1",
        Cli.words(sparkOptions),
        Path.of("target/clocks-audit.jar").toAbsolutePath(),
        Cli.words(args));
  }

  private Spawned java(Path folder, String name, Object... args) throws IOException {
    Map<String, String> environment =
        Map.of(
            "SPARK_HOME",
            home.toString(),
            "SPARK_SCALA_VERSION",
            "2.13",
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME",
            "127.0.0.1",
            "JAVA_HOME",
            System.getProperty("java.home"));
    return Spawned.start(
        folder,
        environment,
        Tools.jdk("java"),
        "@" + Path.of("../conf/jvm.options").toAbsolutePath(),
        "-Xmx1g",
        "-XX:TieredStopAtLevel=1",
        "-Dspark.master.rest.enabled=false",
        "-Djava.io.tmpdir=" + home,
        "-cp",
        home + "/jars/*",
        "org.apache.spark.deploy." + name,
        Cli.words(args));
  }

  @Override
  public void close() {
    daemons.forEach(Spawned::close);
  }
}
