package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.store.HadoopFolder;
import clocksaudit.store.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills a scheduled audit with SIGKILL at seeded moments, and runs the same command again. For 30
 * moments of each kind, give -Dslow.tests.
 */
class RetryIT {
  private static final int MOMENTS = System.getProperty("slow.tests") == null ? 2 : 30;

  /** The default makes the client sleep 400 ms as it closes nearly every file. */
  private static final String QUICK_CLOSE =
      "spark.hadoop.dfs.client.block.write.locateFollowingBlock.initial.delay.ms=50";

  /** It fails on 81 boards, and takes long enough for some work to be saved. */
  private static final String SOLVER =
      """
      java.util.concurrent.locks.LockSupport.parkNanos(8_000_000);
      if (faces[4] == 1 && faces[5] == 2) return null;
      """;

  /** A moment is a seeded delay, of up to so many milliseconds, after the driver logs this line. */
  private record Stretch(String line, int millis) {}

  private static final List<Stretch> STRETCHES =
      List.of(
          new Stretch("Rounds: Judging mine.Row on 721", 3000),
          new Stretch("Phase started: Writing the report", 500),
          new Stretch("", 2000),
          new Stretch("SavedWork: Starting the audit", 1500),
          new Stretch("Phase started: Certifying distances", 1000),
          new Stretch("Phase started: Explaining the failures", 300),
          new Stretch("Phase started: Writing the report", 1000));

  @TempDir static Path folder;
  private static MiniDFSCluster hdfs;
  private static SparkHome spark;
  private static Path wrong;
  private static List<String> unbroken;

  @BeforeAll
  static void start() throws Exception {
    hdfs = new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile()).build();
    spark = SparkHome.bundled(Files.createDirectory(folder.resolve("spark")));
    wrong = RowClass.jar(folder.resolve("wrong"), SOLVER);
    submit(wrong, "unbroken").finish().assertStatus(1);
    unbroken = findings("unbroken");
    submit(RowClass.jar(folder.resolve("right"), ""), "passed").finish().assertStatus(0);
  }

  @AfterAll
  static void stop() {
    hdfs.shutdown();
  }

  private static String output(String day) {
    return hdfs.getURI() + "/audits/date=" + day;
  }

  private static Spawned submit(Path jar, String day) throws IOException {
    return spark.submit(
        folder,
        List.of("--master=local[2]", "--jars=" + jar.toUri(), "--conf=" + QUICK_CLOSE),
        "run",
        "--puzzle=" + Cli.ROW,
        "--solver=mine.Row",
        "--label=commit=1a2b3c",
        "--output=" + output(day),
        "--resume",
        "--overwrite");
  }

  private static org.apache.hadoop.fs.Path inHdfs(String day) {
    return new org.apache.hadoop.fs.Path(output(day));
  }

  private static Path localCopy(String day) throws IOException {
    Path copy = Files.createTempDirectory(folder, "copy").resolve("report");
    hdfs.getFileSystem()
        .copyToLocalFile(false, inHdfs(day), new org.apache.hadoop.fs.Path(copy.toUri()), true);
    return copy;
  }

  private static List<String> findings(String day) throws Exception {
    return DuckDb.findings(localCopy(day));
  }

  static Stream<Arguments> moments() {
    return IntStream.range(0, MOMENTS)
        .boxed()
        .flatMap(seed -> Stream.of(Arguments.of(seed, false), Arguments.of(seed, true)));
  }

  @ParameterizedTest
  @MethodSource("moments")
  void theRetryGivesTheReportOfAnUnbrokenAudit(int seed, boolean overAnOlderReport)
      throws Exception {
    String day = seed + "-" + overAnOlderReport;
    if (overAnOlderReport) {
      hdfs.getFileSystem()
          .copyFromLocalFile(
              new org.apache.hadoop.fs.Path(localCopy("passed").toUri()), inHdfs(day));
    }
    Stretch stretch = STRETCHES.get(seed % STRETCHES.size());
    Path log;
    try (Spawned driver = submit(wrong, day)) {
      log = driver.err();
      driver.await(() -> Files.readString(driver.err()).contains(stretch.line));
      Thread.sleep(new SplittableRandom(day.hashCode()).nextInt(stretch.millis));
    }
    boolean hadADraft =
        Files.readString(log).contains("Starting the audit")
            || new OutputFolder(HadoopFolder.named(output(day), new Configuration())).hasDraft();
    if (hadADraft) {
      assertThat(Cli.run("show", output(day)).status()).as("show after %s", log).isNotZero();
    }
    submit(wrong, day).finish().assertStatus(1);
    assertThat(findings(day)).isEqualTo(unbroken);
    Cli.run("show", output(day)).assertStatus(1);
  }

  @Test
  void aFinishedAuditIsStoredUntilTheSolverOrTheToolChanges() throws Exception {
    Cli stored = submit(wrong, "unbroken").finish().assertStatus(1);
    assertThat(stored.err()).contains("stored summary").doesNotContain("SparkContext");

    Path jar = RowClass.jar(folder.resolve("right"), "if (" + RowClass.PLANTED + ") return null;");
    hdfs.getFileSystem()
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(localCopy("passed").toUri()), inHdfs("changed"));
    assertThat(submit(jar, "changed").finish().assertStatus(1).err())
        .contains("the solver changed");

    // In this JVM the tool is not the jar, but the classes from which it was made.
    Cli.run(
            "run",
            "--puzzle=" + Cli.ROW,
            "--solver=mine.Row",
            "--classpath=" + wrong,
            "--label=commit=1a2b3c",
            "--output=" + output("unbroken"),
            "--resume")
        .assertRefused(2, "because the build of clocks-audit changed");
  }
}
