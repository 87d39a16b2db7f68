package clocksaudit.store;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class HdfsTest {
  @TempDir static Path storage;
  private static MiniDFSCluster hdfs;

  @BeforeAll
  static void start() throws IOException {
    hdfs = new MiniDFSCluster.Builder(new Configuration(), storage.toFile()).build();
    hdfs.waitActive();
  }

  @AfterAll
  static void stop() {
    hdfs.shutdown();
  }

  @Test
  void aReportIsWrittenReplacedAndShown() {
    String report = hdfs.getURI() + "/audits/report";
    Cli.run("run", "--output", report, "--puzzle", "merlin", "--solutions").assertStatus(0);
    Cli.run("run", "--output", report).assertRefused(2, "already exists");
    Cli failed =
        Cli.run(
                "run",
                "--output",
                report,
                "--overwrite",
                "--stream",
                Cli.row("case $state in '1 1 1'*) state= ;; esac"))
            .assertStatus(1);
    assertThat(Cli.run("show", report).assertStatus(1).out())
        .isEqualTo(failed.out())
        .contains("27 of 729 boards", report);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void runsThatRaceLeaveOneWholeReport(boolean overwrite) throws Exception {
    Race.assertOneWholeReportIsLeft(hdfs.getURI() + "/race-" + overwrite, overwrite);
  }

  @Test
  void rowsAreReadAsTheJobsUserOnAnyThread() throws Exception {
    // The process's own user is this cluster's superuser, so it is the other user who is denied.
    var home = new org.apache.hadoop.fs.Path("/private");
    hdfs.getFileSystem().mkdirs(home, new FsPermission("700"));
    HadoopFolder report =
        HadoopFolder.named(hdfs.getURI() + "/private/report", new Configuration());
    AttemptWriter.SOLUTIONS.write(report, List.of(new AttemptWriter.Solution(0, "", 0, "")));
    HadoopFolder file = AttemptWriter.SOLUTIONS.in(report).child(Table.part(0));
    PrivilegedExceptionAction<Long> count = () -> Table.rowsIn(file);
    assertThat(UserGroupInformation.createRemoteUser("other").doAs(count)).isEqualTo(1);
  }

  @Test
  void aFullDiskLeavesNothing() throws IOException {
    var full = new org.apache.hadoop.fs.Path("/full");
    hdfs.getFileSystem().mkdirs(full);
    hdfs.getFileSystem().setQuota(full, 1000, 1000);
    Cli.run("run", "--output", hdfs.getURI() + "/full/report", "--puzzle", "merlin", "--solutions")
        .assertRefused(2, "Cannot write a report", "quota");
    assertThat(hdfs.getFileSystem().listStatus(full)).isEmpty();
  }
}
