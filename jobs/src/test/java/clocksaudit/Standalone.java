package clocksaudit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real Spark master with two one-core workers, each a process on loopback. */
final class Standalone implements AutoCloseable {

  private final Path home;
  private final SparkHome spark;
  private final String url;
  private final List<Spawned> daemons = new ArrayList<>();

  Standalone(Path home) throws Exception {
    this.home = home;
    this.url = "spark://127.0.0.1:" + freePort();
    this.spark = SparkHome.bundled(home);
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
    Spawned daemon =
        spark.start(home, name, "--host", "127.0.0.1", "--webui-port", 0, Cli.words(args));
    daemons.add(daemon);
    daemon.await(() -> Files.readString(daemon.err()).contains(ready));
  }

  String javaOptions() {
    return String.join(" ", spark.javaOptions());
  }

  String url() {
    return url;
  }

  /**
   * Submits the jar in client mode. Both workers have joined before the first slice is given out.
   */
  Spawned submit(Path folder, List<?> sparkOptions, Object... args) throws IOException {
    List<String> options =
        Cli.words(
            "--master",
            url,
            "--conf",
            "spark.cores.max=2",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            sparkOptions);
    return spark.submit(folder, options, args);
  }

  @Override
  public void close() {
    daemons.forEach(Spawned::close);
  }
}
