package clocksaudit;

import static clocksaudit.DuckDb.findings;
import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.store.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the driver at seeded moments, and resumes until the audit ends. */
class ResumeIT {
  private static final List<String> SLOW_AND_WRONG =
      Cli.row("sleep 0.03; case $state in *'1 2') echo 1; exit ;; esac");

  @TempDir Path folder;

  /** Returns how often it was killed before it ended by itself. */
  private static int killAndResume(Callable<Spawned> start, Callable<Integer> entries, int kills)
      throws Exception {
    SplittableRandom random = new SplittableRandom(12);
    for (int killed = 0; ; killed++) {
      try (Spawned run = start.call()) {
        int before = entries.call();
        if (killed < kills) {
          run.await(() -> entries.call() > before || !run.process().isAlive());
          Thread.sleep(random.nextInt(1500));
        }
        if (killed == kills || !run.process().isAlive()) {
          run.finish().assertStatus(1);
          return killed;
        }
      }
    }
  }

  private void assertSameAsUnbroken(Path report) throws Exception {
    Cli.run(
            "run",
            "--output",
            folder.resolve("unbroken"),
            Cli.row("case $state in *'1 2') echo 1; exit ;; esac"))
        .assertStatus(1);
    assertThat(findings(report)).isEqualTo(findings(folder.resolve("unbroken")));
    assertThat(
            query(
                report,
                "select count(*), count(distinct state), (select count(*) from {mismatches}) from {solutions}"))
        .containsExactly("729|729|81");
  }

  private static int entries(Folder parent) throws IOException {
    Folder journals = parent.child(".clocks-audit-draft-report/journal");
    int entries = 0;
    for (String journal : journals.list().keySet()) {
      entries += journals.child(journal).child("entries").list().size();
    }
    return entries;
  }

  @Test
  void locallyTheReportIsThatOfAnUnbrokenRun() throws Exception {
    Path launcher = Path.of("../bin/clocks-audit").toAbsolutePath();
    Folder parent = Folder.named(folder.toString(), new Configuration());
    Callable<Spawned> start =
        () ->
            Spawned.start(
                folder,
                Map.of("TMPDIR", folder.toString()),
                launcher,
                "run",
                "--resume",
                "--solutions",
                "--slices",
                60,
                "--output",
                "report",
                SLOW_AND_WRONG);
    assertThat(killAndResume(start, () -> entries(parent), 3)).isGreaterThan(1);
    assertSameAsUnbroken(folder.resolve("report"));
    assertThat(entries(parent)).isZero();
  }

  @Test
  @Tag("clusters")
  void onAClusterWithHdfsTheReportIsThatOfAnUnbrokenRun() throws Exception {
    try (MiniDFSCluster hdfs =
            new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile())
                .build();
        Standalone cluster = new Standalone(Files.createDirectory(folder.resolve("spark")))) {
      cluster.start();
      String report = hdfs.getURI() + "/audits/report";
      Folder parent = Folder.named(hdfs.getURI() + "/audits", new Configuration());
      Callable<Spawned> start =
          () ->
              cluster.submit(
                  folder,
                  List.of(),
                  "run",
                  "--resume",
                  "--solutions",
                  "--slices",
                  30,
                  "--output",
                  report,
                  SLOW_AND_WRONG);
      assertThat(killAndResume(start, () -> entries(parent), 2)).isEqualTo(2);
      hdfs.getFileSystem()
          .copyToLocalFile(
              false,
              new org.apache.hadoop.fs.Path(report),
              new org.apache.hadoop.fs.Path(folder.resolve("copy").toUri()),
              true);
      assertSameAsUnbroken(folder.resolve("copy"));
    }
  }
}
