package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The clusters page's recipes that need more than the launcher's Spark. Run them with -Pclusters.
 */
@Tag("clusters")
class RecipesIT {
  private static final String SPARK = System.getProperty("spark.version");
  private static final String FAULT = "case $state in *'1 2') echo 1; exit ;; esac";

  @TempDir Path folder;

  @Test
  void theSameJarRunsOnSpark35ForScala212() throws Exception {
    SparkHome spark = SparkHome.fetched("3.5.9", "2.12");
    List<String> workers = List.of("--master", "local-cluster[2,1,1024]");
    assertThat(
            spark
                .submit(folder, workers, "run", "--output", "report")
                .finish()
                .assertStatus(0)
                .out())
        .contains("384fef53eb14612e");
    spark
        .submit(
            folder,
            workers,
            "run",
            "--output",
            "report",
            "--overwrite",
            "--solutions",
            Cli.row(FAULT))
        .finish()
        .assertStatus(1);
    assertThat(
            DuckDb.query(
                folder.resolve("report"), "select spark_version, mismatches from {summary}"))
        .containsExactly("3.5.9|81");
    spark.submit(folder, List.of(), "show", "report").finish().assertStatus(1);
    spark.checkOwnSession(
        Files.createDirectory(folder.resolve("session")),
        Cli.words(
            workers,
            "--conf",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "--conf",
            "spark.kryo.registrationRequired=true"));
  }

  @Test
  void aReportGoesToS3WithRightsToItsPrefixAlone() throws Exception {
    Tools.require("radosgw");
    int port = Standalone.freePort();
    Path home = SparkHome.fetched(SPARK, "2.13", System.getProperty("hadoop.version")).home();
    SparkHome spark =
        new SparkHome(
            home,
            "2.13",
            Map.of(
                "JAVA_TOOL_OPTIONS", "-Djavax.net.ssl.trustStore=" + folder.resolve("trust.jks")));
    Path script = Path.of("src/test/resources/s3-server.sh").toAbsolutePath();
    try (Spawned server =
        Spawned.start(folder, Map.of(), "sh", script, folder, Standalone.freePort(), port)) {
      server.await(() -> Files.readString(server.out()).contains("S3 is ready"));
      List<String> options =
          Stream.of(
                  "endpoint=https://127.0.0.1:" + port,
                  "endpoint.region=us-east-1",
                  "path.style.access=true",
                  // Ceph 16 allows a bulk delete only to those with rights to the whole bucket.
                  "multiobjectdelete.enable=false",
                  "aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                  "access.key=audit",
                  "secret.key=audit-secret")
              .flatMap(setting -> Stream.of("--conf", "spark.hadoop.fs.s3a." + setting))
              .toList();
      List<String> workers = Cli.words(options, "--master", "local-cluster[2,1,1024]");
      String report = "s3a://bucket/audits/one";
      spark
          .submit(folder, options, "run", "--output", "s3a://bucket/audits/two")
          .finish()
          .assertRefused(2, "Cannot write a report");
      spark.submit(folder, workers, "run", "--output", report).finish().assertStatus(0);
      Cli failed =
          spark
              .submit(folder, workers, "run", "--output", report, "--overwrite", Cli.row(FAULT))
              .finish()
              .assertStatus(1);
      assertThat(spark.submit(folder, options, "show", report).finish().assertStatus(1).out())
          .isEqualTo(failed.out())
          .contains("FAILED  81 of ", report + "\n");
      List<String> requests =
          Pattern.compile("\"PUT (/bucket/\\S+)")
              .matcher(Files.readString(folder.resolve("client.admin.log")))
              .results()
              .map(put -> put.group(1))
              .filter(key -> !key.contains("draft"))
              .toList();
      assertThat(requests).last().asString().contains("/one/_SUCCESS");
    }
  }
}
