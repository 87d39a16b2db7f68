package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.text.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands and queries of the page on scheduled runs, as they are written there. */
class ScheduledRunsIT {
  private static final List<String> EARLIER_RELEASES =
      List.of("version-1", "0.2.0-report", "0.3.0-pieces", "0.4.0-harness/solvers/01-right-py");

  @TempDir Path folder;
  private String java;

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("```" + language + "\n([^`]+)```")
        .matcher(Files.readString(Path.of("../docs/scheduled-runs.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Makes the folder a place where spark-submit, both jars and this HDFS can be named. */
  private void install(MiniDFSCluster hdfs) throws Exception {
    Configuration site = new Configuration(false);
    site.set("fs.defaultFS", hdfs.getURI().toString());
    Path conf = Files.createDirectory(folder.resolve("conf"));
    try (OutputStream out = Files.newOutputStream(conf.resolve("core-site.xml"))) {
      site.writeXml(out);
    }
    Path spark = SparkHome.fetched(System.getProperty("spark.version"), "2.13").home();
    java =
        Text.command(
            Cli.words(
                Tools.jdk("java"),
                "@" + Path.of("../conf/jvm.options").toAbsolutePath(),
                SparkHome.QUICK_START,
                "-Dspark.ui.enabled=false",
                "-cp",
                spark + "/jars/*:" + conf));
    Path submit =
        Files.writeString(
            folder.resolve("spark-submit"),
            "#!/bin/sh\nexec " + java + " org.apache.spark.deploy.SparkSubmit \"$@\"\n");
    assertThat(submit.toFile().setExecutable(true)).isTrue();
    Files.copy(Path.of("target/clocks-audit.jar"), folder.resolve("clocks-audit.jar"));
    String solver =
        Files.readString(Path.of("../examples/maven/src/main/java/example/ClocksSolver.java"));
    Files.writeString(
        folder.resolve("Mine.java"),
        solver.replace("package example", "package com.acme").replace("ClocksSolver", "Mine"));
    shell("javac -d classes Mine.java && jar cf mine.jar -C classes .").assertStatus(0);
  }

  private Cli shell(String command, String... args) throws Exception {
    String path = folder + ":" + Tools.jdk("") + ":" + System.getenv("PATH");
    Map<String, String> environment = Map.of("PATH", path, "SHA", "1a2b3c", "DAY", "2027-01-31");
    return Spawned.start(folder, environment, "sh", "-c", command, "sh", List.of(args)).finish();
  }

  @Test
  void theCommandsAndQueriesDoWhatThePageSays() throws Exception {
    try (MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile()).build()) {
      install(hdfs);
      String run = blocks("sh").get(0);
      String summary = shell(run).assertStatus(0).out();
      assertThat(shell(run).assertStatus(0).err()).contains("stored summary");
      assertThat(shell(blocks("sh").get(1)).assertStatus(0).out()).isEqualTo(summary);

      for (int i = 0; i < EARLIER_RELEASES.size(); i++) {
        hdfs.getFileSystem()
            .copyFromLocalFile(
                new org.apache.hadoop.fs.Path("src/test/reports/" + EARLIER_RELEASES.get(i)),
                new org.apache.hadoop.fs.Path("/audits/date=2027-01-0" + (i + 1)));
      }
      String alert = blocks("sql").get(1);
      String queries =
          String.join(
              "",
              blocks("sql").get(0),
              alert,
              alert.replace("1a2b3c", "another"),
              alert.replace("01-31", "01-30"));
      Path runner = Path.of("src/test/resources/RunSql.java").toAbsolutePath();
      List<String> results =
          shell(java + " '" + runner + "' \"$@\"", queries.strip().split(";", 0))
              .assertStatus(0)
              .out()
              .lines()
              .toList();
      assertThat(results.get(1).split(" ", -1))
          .hasSize(5)
          .endsWith("[2027-01-31,1a2b3c,true,0,384fef53eb14612e]");
      assertThat(results.get(1)).startsWith("[2027-01-01,null,false,3,");
      assertThat(results.subList(2, 5)).containsExactly("", "[no pass]", "[no pass]");
    }
  }
}
