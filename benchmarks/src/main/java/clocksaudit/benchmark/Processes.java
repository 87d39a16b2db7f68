package clocksaudit.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * Times whole processes, from the checkout's top folder. One with an unexpected status ends the
 * benchmarks.
 */
final class Processes {
  static final Path WORK = Path.of("benchmarks/target/work").toAbsolutePath();
  private static final Path SPARK_HOME = Path.of("benchmarks/target/spark").toAbsolutePath();
  private static final String TIMED = "timed";

  private Processes() {}

  static void prepare() throws IOException {
    Files.createDirectories(WORK);
    Files.writeString(SPARK_HOME.resolve("RELEASE"), "");
  }

  static List<String> audit(String... options) {
    return Stream.concat(
            Stream.of("bin/clocks-audit", "run", "--overwrite", "--output", WORK + "/report"),
            Stream.of(options))
        .toList();
  }

  static List<String> with(List<String> command, List<String> options) {
    return Stream.concat(command.stream(), options.stream()).toList();
  }

  /** The same audit by the release at this commit, which is built from the repository's history. */
  static List<String> inRelease(String commit, List<String> audit)
      throws IOException, InterruptedException {
    Path home = Files.createDirectories(WORK.resolve("release-" + commit));
    // The first audit builds the release and makes its class-data archive.
    String script =
        "git archive \"$1\" | tar x -C \"$0\" && \"$0\"/bin/clocks-audit run --overwrite --output \"$0\"/report";
    if (!Files.exists(home.resolve("report"))) {
      seconds(List.of("sh", "-c", script, home.toString(), commit));
    }
    List<String> command = new ArrayList<>(audit);
    command.set(0, home + "/bin/clocks-audit");
    command.set(command.indexOf("--output") + 1, home + "/report");
    return command;
  }

  /** A JVM with this main class, as Spark's own scripts would start it. */
  private static List<String> sparkJvm(String main) {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx1g"));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of("-Dspark.master.rest.enabled=false", "-cp", SPARK_HOME + "/jars/*", main));
    return command;
  }

  static List<String> emptyJob() {
    return with(
        sparkJvm("org.apache.spark.deploy.SparkSubmit"),
        List.of(
            "--master",
            "local[*]",
            "--conf",
            "spark.ui.enabled=false",
            "--class",
            EmptyJob.class.getName(),
            "benchmarks/target/benchmarks.jar",
            WORK + "/empty"));
  }

  /**
   * The median wall time of each command, in seconds. They take turns, so that drift hits all
   * alike.
   */
  static double[] medians(int rounds, List<List<String>> commands)
      throws IOException, InterruptedException {
    double[][] times = new double[commands.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < times.length; i++) {
        times[i][round] = seconds(commands.get(i));
      }
    }
    return Stream.of(times)
        .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[rounds / 2])
        .toArray();
  }

  static double seconds(List<String> command) throws IOException, InterruptedException {

    long start = System.nanoTime();
    int expected = command.stream().anyMatch(word -> word.contains("Faulty")) ? 1 : 0;
    if (start(command).waitFor() != expected) {
      throw new IllegalStateException(command + " failed; see " + WORK.resolve(TIMED + ".err"));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static Process start(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(WORK.resolve(TIMED + ".out").toFile())
            .redirectError(WORK.resolve(TIMED + ".err").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                SPARK_HOME.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1"));
    return builder.start();
  }

  /** What the last timed process printed. */
  static String output() throws IOException {
    return Files.readString(WORK.resolve(TIMED + ".out"));
  }
}
