package clocksaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.Judges;
import clocksaudit.RowClass;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverFilesTest {
  @TempDir Path folder;

  private Cli run(Object... args) {
    return Cli.run("run", "--overwrite", "--output", folder.resolve("report"), Cli.words(args));
  }

  @Test
  void aFileUriNamesAPuzzleOrAClassPath() throws IOException {
    Path classes = RowClass.compile(folder, "");
    Cli.run("describe", "--puzzle", "file://" + Cli.ROW).assertStatus(0);
    run(
            "--puzzle=file:" + Cli.ROW,
            "--solver=mine.Row",
            "--classpath=file:%s:file://%1$s".formatted(classes))
        .assertStatus(0);
  }

  @Test
  void aFileThatWasSentWithTheJobIsFoundByItsNameAndOfferedByItsPath() throws IOException {
    Path problem = Path.of("../conf/problems/luogu-p2040.toml").toRealPath();
    Path source = Judges.write(folder.resolve("sent.c"), "LUOGU", "least == 2");
    Cli run =
        run(
            "--conf=spark.files=" + problem + "," + source,
            "--problem=luogu-p2040.toml",
            "--sample=40",
            "sent.c");
    assertThat(run.assertStatus(1).out()).contains("--problem " + problem, " " + source + "\n");
  }

  @Test
  void aFileOnOtherStorageGetsAHint() {
    String remote = "hdfs://127.0.0.1:1/mine.toml";
    run("--puzzle", remote).assertRefused(2, "from its own disk");
    run("--conf=spark.files=" + remote, "--puzzle=mine.toml").assertRefused(2, "from its own disk");
  }
}
