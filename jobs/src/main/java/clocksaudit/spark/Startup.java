package clocksaudit.spark;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts Spark, and names the cause when it will not start. */
final class Startup {
  private static final String STANDALONE = "spark://";
  private static final int CONNECT_MILLIS = 10_000;

  private Startup() {}

  /** The application gets this name unless the user has given one. */
  static JavaSparkContext start(Settings settings, String name) {
    settings.nameApplication(name);
    String master = settings.master();
    boolean standalone = master.startsWith(STANDALONE);
    if (standalone
        && Stream.of(master.substring(STANDALONE.length()).split(","))
            .noneMatch(Startup::answers)) {
      throw new UnfinishedException(
          "Cannot reach the Spark master at %s. Check --master, and that the master is running."
              .formatted(master));
    }
    JdkAccess.grant();
    JavaSparkContext context = create(settings);
    // Spark returns even when it has given up on a standalone master, with an id of its own making.
    if (standalone && context.sc().applicationId().startsWith("spark-application-")) {
      context.close();
      throw new UnfinishedException(
          "The master at %s did not accept the job. Check that it runs Spark %s, or use its own spark-submit."
              .formatted(master, context.version()));
    }
    return context;
  }

  private static JavaSparkContext create(Settings settings) {
    try {
      return new JavaSparkContext(settings.spark());
    } catch (Exception e) {
      // Scala throws checked exceptions without declaring them.
      String reason = Text.reason(e);
      if (e instanceof FileNotFoundException) {
        throw new BadInputException(
            "Spark cannot find a file that it was given: " + reason + ".", e);
      }
      if (e instanceof IllegalArgumentException
          || reason.startsWith("Could not parse Master URL")) {
        throw new BadInputException(
            "Spark refuses its settings: %s. Check --master and --conf. YARN and Kubernetes need spark-submit."
                .formatted(reason),
            e);
      }
      throw new UnfinishedException(
          "Spark cannot start on %s: %s. Check --master.".formatted(settings.master(), reason), e);
    }
  }

  /** Spark itself takes a minute to give up on a master. */
  private static boolean answers(String hostAndPort) {
    try (Socket socket = new Socket()) {
      URI address = URI.create(STANDALONE + hostAndPort);
      socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), CONNECT_MILLIS);
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
