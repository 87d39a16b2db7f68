package clocksaudit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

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
    daemon(
        "127.0.0.1",
        "I have been elected leader",
        "master.Master",
        "--port",
        URI.create(url).getPort());
    for (String worker : List.of("2", "3")) {
      // Spark speculates only on another host. Linux has a whole network of loopback addresses.
      daemon(
          OS.LINUX.isCurrentOs() ? "127.0.0." + worker : "127.0.0.1",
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

  private void daemon(String address, String ready, String name, Object... args) throws Exception {
    Spawned daemon =
        spark.at(address).start(home, name, "--host", address, "--webui-port", 0, Cli.words(args));
    daemons.add(daemon);
    daemon.await(() -> Files.readString(daemon.err()).contains(ready));
  }

  String javaOptions() {
    return String.join(" ", spark.javaOptions());
  }

  SparkHome spark() {
    return spark;
  }

  String url() {
    return url;
  }

  /** Submits the jar, in client mode unless the options say otherwise. */
  Spawned submit(Path folder, List<?> sparkOptions, Object... args) throws IOException {
    return spark.submit(folder, Cli.words("--master", url, sparkOptions), args);
  }

  @Override
  public void close() {
    daemons.forEach(Spawned::close);
  }
}
