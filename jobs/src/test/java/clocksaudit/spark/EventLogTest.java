package clocksaudit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventLogTest {
  @TempDir Path folder;

  private static long sum(String field, String log) {
    return Pattern.compile("\"Output Metrics\":\\{[^}]*\"" + field + "\":(\\d+)")
        .matcher(log)
        .results()
        .mapToLong(number -> Long.parseLong(number.group(1)))
        .sum();
  }

  @ParameterizedTest
  @CsvSource({"--keep-going, 1", "--exit-zero, 0"})
  void itHasTheExitStatusAndWhatTheTasksWrote(String option, int status) throws IOException {
    Path events = Files.createDirectory(folder.resolve("events"));
    Cli.run(
            "run",
            "--output=" + folder.resolve("report"),
            "--conf=spark.eventLog.enabled=true",
            "--conf=spark.eventLog.dir=" + events,
            "--conf=spark.eventLog.compress=false",
            "--conf=spark.eventLog.rolling.enabled=false",
            "--stream",
            option,
            Cli.row("case $state in *'1 2') state= ;; esac"))
        .assertStatus(status);
    String log =
        Files.readString(
            events.toFile().listFiles((parent, name) -> name.startsWith("local"))[0].toPath());
    assertThat(log).contains("\"ExitCode\":" + status);
    assertThat(sum("Records Written", log)).isEqualTo(81);
    assertThat(sum("Bytes Written", log))
        .isEqualTo(FileUtils.sizeOfDirectory(folder.resolve("report/mismatches").toFile()));
  }
}
