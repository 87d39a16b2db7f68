package clocksaudit.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Needs;
import clocksaudit.Programs;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A host that makes many runs at once must give each the result that it would have had alone. */
@Timeout(120)
class SeriesTest {
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <unistd.h>
      int main(void) {
        int n, more;
        if (scanf("%d", &n) != 1 || scanf("%d", &more) == 1 || fopen("mark", "r")) return 9;
        if (n == 3) fputs("debug", stderr);
        if (n == 5) return 7;
        if (n == 7) fopen("mark", "w");
        if (n == 11) for (int i = 0; i < 30000; i++) putchar('x');
        if (n == 13) pause();
        if (n == 17 && !fork()) pause();
        printf("%d", n);
        /* A run may be killed at any moment once it is over the memory limit, so it answers first. */
        fflush(stdout);
        if (n == 19 || n == 23) {
          static char *volatile all;
          all = malloc(16 << 20);
          memset(all, 1, 16 << 20);
        }
        if (n == 23) pause();
      }
      """;

  @TempDir Path folder;

  private static String essence(RunResult run) {
    return run.ending() + " " + Text.head(run.output(), 9) + " " + run.stderr();
  }

  @Test
  void eachRunOfASeriesEndsAsItWouldAlone() throws Exception {
    Needs.that(Executable.onPath("cc", folder).isPresent(), "cc");
    Path file = Files.writeString(folder.resolve("a.c"), PROGRAM);
    Source source =
        Programs.build(
            new Builder(
                Languages.load().of(file.toString()),
                new Source.Options(8, false, Sandbox.works()),
                Duration.ofSeconds(60)),
            file);
    List<Runner.Request> requests =
        IntStream.of(1000, 1, 3, 2, 5, 4, 7, 6, 11, 8, 13, 9, 17, 10, 19, 12, 23, 14)
            .mapToObj(
                n ->
                    new Runner.Request(
                        (n + "\n").getBytes(UTF_8),
                        null,
                        null,
                        999,
                        TimeLimit.of(Duration.ofSeconds(1))))
            .toList();
    try (ProcessRunner runner = source.newRunner(false)) {
      List<String> alone = new ArrayList<>();
      for (Runner.Request request : requests) {
        alone.add(essence(runner.run(request)));
      }
      List<String> together = new ArrayList<>();
      while (together.size() < requests.size()) {
        runner
            .runSeries(requests.subList(together.size(), requests.size()))
            .forEach(run -> together.add(essence(run)));
      }
      assertThat(together)
          .isEqualTo(alone)
          .contains(
              "WELL 3 debug", "CRASHED  ", "TIMED_OUT  ", "OUT_OF_MEMORY 19 ", "OUT_OF_MEMORY 23 ");
      // A host goes on only after a quick run, so a slow machine may need many tries for a series.
      List<RunResult> series;
      do {
        series = runner.runSeries(requests.subList(0, 2));
      } while (series.size() < 2);
      assertThat(series).map(SeriesTest::essence).isEqualTo(alone.subList(0, 2));
    }
  }
}
