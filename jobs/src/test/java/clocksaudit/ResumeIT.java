package clocksaudit;

import static clocksaudit.DuckDb.findings;
import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.store.HadoopFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the driver in mid-run, again and again, and resumes until the audit ends. */
class ResumeIT {
  /** At each of these states the solver waits for its own gate. None is an edge state. */
  private static final List<String> STOPS = List.of("1 0 0 0 0 1", "0 2 1 0 2 0");

  @TempDir Path folder;

  private Gate gate(int stop) throws IOException {
    return new Gate(Files.createDirectories(folder.resolve("gate-" + stop)));
  }

  private List<String> waitingAndWrong() throws IOException {
    return Cli.words(
        "--resume",
        "--solutions",
        "--slices",
        30,
        "--time-limit",
        600,
        Cli.row(
            "case $state in '%s') %s ;; '%s') %s ;; *'1 2') echo 1; exit ;; esac"
                .formatted(STOPS.get(0), gate(0).shell(), STOPS.get(1), gate(1).shell())));
  }

  /**
   * Each run is killed once it has saved something new, while a closed gate keeps it from ending.
   */
  private void killAndResume(Callable<Spawned> start, Callable<Integer> entries) throws Exception {
    List<Gate> closed = new ArrayList<>(List.of(gate(0), gate(1)));
    while (!closed.isEmpty()) {
      int before = entries.call();
      try (Spawned run = start.call()) {
        run.await(() -> entries.call() > before && closed.stream().anyMatch(Gate::isReached));
      }
      Gate reached = closed.stream().filter(Gate::isReached).findFirst().orElseThrow();
      reached.open();
      closed.remove(reached);
    }
    start.call().finish().assertStatus(1);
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

  private static int entries(HadoopFolder parent) throws IOException {
    HadoopFolder journals = parent.child(".clocks-audit-draft-report/journal");
    int entries = 0;
    for (String journal : journals.list().keySet()) {
      entries += journals.child(journal).child("entries").list().size();
    }
    return entries;
  }

  @Test
  void locallyTheReportIsThatOfAnUnbrokenRun() throws Exception {
    Path launcher = Path.of("../bin/clocks-audit").toAbsolutePath();
    HadoopFolder parent = HadoopFolder.named(folder.toString(), new Configuration());
    Callable<Spawned> start =
        () ->
            Spawned.start(
                folder,
                Map.of("TMPDIR", folder.toString()),
                launcher,
                "run",
                "--output",
                "report",
                waitingAndWrong());
    killAndResume(start, () -> entries(parent));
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
      HadoopFolder parent = HadoopFolder.named(hdfs.getURI() + "/audits", new Configuration());
      Callable<Spawned> start =
          () -> cluster.submit(folder, List.of(), "run", "--output", report, waitingAndWrong());
      killAndResume(start, () -> entries(parent));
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
