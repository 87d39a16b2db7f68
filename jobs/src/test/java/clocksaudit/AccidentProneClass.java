package clocksaudit;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Solutions to usaco-clocks, each with an accident that once cost a whole class its grades. */
public final class AccidentProneClass {
  private static final String FILLS_ITS_FOLDER =
      """
      import java.io.*;

      public class Log {
        public static void main(String[] args) throws IOException {
          FileWriter log = new FileWriter("debug.txt");
          while (true) log.write("still searching ".repeat(500));
        }
      }
      """;

  static final String PRINTS_A_LOADER_ERROR =
      "({ fputs(\"error while loading shared libraries: libx.so\", stderr); exit(127); 0; })";

  /** Java cannot spell a name that is not UTF-8, so a shell gives the files their GBK names. */
  private static final String RENAME_TO_GBK =
      "mv right \"$(printf 'gbk-\\325\\305.c')\" && mv wrong \"$(printf 'gbk-\\300\\356.c')\"";

  private AccidentProneClass() {}

  /** Writes the sources, and returns the arguments that grade them. */
  public static List<String> write(Path folder) throws Exception {
    Judges.write(folder.resolve("right.c"), "USACO", "0");
    Judges.write(folder.resolve("hangs.c"), "USACO", "state == 0 && ({ for (;;); 0; })");
    Judges.write(folder.resolve("loader.c"), "USACO", PRINTS_A_LOADER_ERROR);
    Judges.write(
        folder.resolve("large.c"),
        "USACO",
        "({ static volatile char table[70 << 20] = {1}; table[9]; })");
    Judges.write(
        folder.resolve("forks.c"),
        "USACO",
        "state == 0 && ({ int fork(), pause(); for (int n = 0; n < 2200 && fork(); n++); pause(); })");
    Files.writeString(folder.resolve("Log.java"), FILLS_ITS_FOLDER);
    Judges.write(folder.resolve("right"), "USACO", "0");
    Judges.write(folder.resolve("wrong"), "USACO", "state == 0");
    Spawned.start(folder, Map.of(), "sh", "-c", RENAME_TO_GBK).finish().assertStatus(0);
    // The time budget is never reached, but any budget limits the search for hints to two seconds.
    return List.of(
        "--time-budget",
        "10m",
        "--problem",
        "usaco-clocks",
        "--sample",
        "14",
        "--time-limit",
        "2",
        folder.toString());
  }

  public static void assertGraded(Path grades) throws Exception {
    assertThat(query(grades, "select parse_filename(solver), verdict from {grades}"))
        .containsExactlyInAnyOrder(
            "right.c|passed",
            "large.c|passed",
            "gbk-%D5%C5.c|passed",
            "gbk-%C0%EE.c|failed",
            "hangs.c|failed",
            "forks.c|failed",
            "Log.java|failed",
            "loader.c|failed");
    Cli.run("show", grades).assertStatus(1);
  }
}
