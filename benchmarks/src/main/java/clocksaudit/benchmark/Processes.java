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

/** Times whole processes, from the checkout's top folder. One that fails ends the benchmarks. */
final class Processes {
  static final Path WORK = Path.of("benchmarks/target/work").toAbsolutePath();
  private static final Path SPARK_HOME = Path.of("benchmarks/target/spark").toAbsolutePath();
  private static final Path OUTPUT = WORK.resolve("stdout.txt");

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

  /** The launcher of release 0.1.0, built from the repository's history. */
  static String firstRelease() throws IOException, InterruptedException {
    Path home = Files.createDirectories(WORK.resolve("release"));
    seconds(
        List.of(
            "sh",
            "-c",
            "git archive 23ef0ba | tar x -C \"$0\" && \"$0\"/bin/clocks-audit --version",
            home.toString()));
    return home + "/bin/clocks-audit";
  }

  /** The JVM that spark-submit would start. */
  static List<String> emptyJob() {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx1g"));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-cp",
            SPARK_HOME + "/jars/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local[*]",
            "--conf",
            "spark.ui.enabled=false",
            "--class",
            EmptyJob.class.getName(),
            "benchmarks/target/benchmarks.jar",
            WORK + "/empty"));
    return command;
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
    Path errors = WORK.resolve("stderr.txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(OUTPUT.toFile()).redirectError(errors.toFile());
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
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed; see " + errors);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** What the last process printed. */
  static String output() throws IOException {
    return Files.readString(OUTPUT);
  }
}
