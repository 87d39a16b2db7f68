package clocksaudit.cli;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.Gate;
import clocksaudit.Judges;
import clocksaudit.RowClass;
import clocksaudit.Spawned;
import clocksaudit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs every command that the tool prints or stores, as a shell would read it. */
@Timeout(300)
class OfferedCommandsTest {
  private static final String SECRET = "hunter2";
  private static final List<String> SPARK_SETTINGS =
      List.of("--master", "local[2]", "--conf", "spark.hadoop.fs.s3a.secret.key=" + SECRET);
  private static final Pattern PRINTED = Pattern.compile("(?m)^ +(clocks-audit .*)$");
  private static final Pattern ON_A_PAGE = Pattern.compile(">(clocks-audit (?:run|check) [^<]*)<");

  @TempDir Path folder;
  private int outputs;

  private Path output() {
    return folder.resolve("report " + outputs);
  }

  /**
   * Runs an audit with a secret among its settings, and returns all the commands that it offers.
   */
  private Set<String> offeredBy(int status, String command, Object... args) throws Exception {
    outputs++;
    return offeredBy(
        Cli.run(command, "--output", output(), SPARK_SETTINGS, Cli.words(args))
            .assertStatus(status));
  }

  private Set<String> offeredBy(Cli run) throws Exception {
    Set<String> commands = new TreeSet<>();
    PRINTED.matcher(run.out() + run.err()).results().forEach(line -> commands.add(line.group(1)));
    StringBuilder everything = new StringBuilder(run.out() + run.err());
    for (Path file : filesIn(output())) {
      if (file.toString().endsWith(".parquet")) {
        everything.append(query(file, "select * from '" + file + "'"));
      } else {
        everything.append(Files.readString(file));
      }
      if (file.endsWith("report.html")) {
        ON_A_PAGE
            .matcher(Files.readString(file))
            .results()
            .forEach(shown -> commands.add(StringEscapeUtils.unescapeHtml4(shown.group(1))));
      } else if (file.getParent().endsWith("summary")) {
        commands.addAll(
            query(
                file.getParent().getParent(),
                "select try_command from {summary} union select command from {simplest}"));
      }
    }
    assertThat(everything).doesNotContain(SECRET, "--conf", "--master");
    commands.remove("null");
    return commands;
  }

  private static List<Path> filesIn(Path report) throws IOException {
    if (!Files.exists(report)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(report)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  /** The status of each command. Those that name no output get one, to keep the checkout clean. */
  private List<Integer> statuses(Set<String> commands) throws Exception {
    List<Integer> statuses = new ArrayList<>();
    for (String command : commands) {
      String split = command.replaceFirst("^clocks-audit ", "printf '%s\\\\0' ");
      List<String> words =
          new ArrayList<>(
              List.of(
                  Spawned.start(folder, Map.of(), "sh", "-c", split).finish().out().split("\0")));
      if (!words.contains("--output") && !words.get(0).equals("show")) {
        words.addAll(1, List.of("--output", Files.createTempDirectory(folder, "run").toString()));
      }
      Cli run = Cli.run(words);
      assertThat(run.status()).as("%s%n%s", command, run.err()).isIn(0, 1);
      statuses.add(run.status());
    }
    return statuses;
  }

  @Test
  void runOffersARecheckAndTheOptionsThatPassedATrial() throws Exception {
    Path source = Judges.write(folder.resolve("it's mine.c"), "USACO", "0");
    assertThat(statuses(offeredBy(1, "run", "--sample", 20, "--time-limit", 30.5, source)))
        .containsExactlyInAnyOrder(0, 1);
  }

  @Test
  void theRecheckOfAJavaClassHasItsClassPath() throws Exception {
    Path classes = RowClass.compile(folder, "if (" + RowClass.PLANTED + ") return null;");
    assertThat(
            statuses(
                offeredBy(
                    1, "run", "--puzzle", Cli.ROW, "--solver", "mine.Row", "--classpath", classes)))
        .containsExactly(1);
  }

  @Test
  void checkOffersItsNextStep() throws Exception {
    Path wrong = Judges.write(folder.resolve("wrong.c"), "LUOGU", "least == 2");
    Path right = Judges.write(folder.resolve("right.c"), "LUOGU", "0");
    assertThat(statuses(offeredBy(1, "check", wrong))).containsExactly(1, 1);
    assertThat(statuses(offeredBy(0, "check", "--sample", 20, right))).containsExactly(0);
    assertThat(
            statuses(
                offeredBy(
                    0,
                    "check",
                    "--problem",
                    "kattis-flipfive",
                    "--sanitize",
                    Judges.write(folder.resolve("many.c"), "FLIPFIVE", "0"))))
        .containsExactly(0);
  }

  @Test
  void aStudentsPageOffersARecheckOfThatStudentAlone() throws Exception {
    Tools.require("bwrap");
    Tools.require("python3");
    Path download = folder.resolve("the class");
    Judges.write(download.resolve("ann/main.c"), "LUOGU", "least == 2");
    Files.writeString(download.resolve("ben.py"), "print(1)");
    // No command line can name these two files as one program, so they get no command.
    Files.writeString(download.resolve("cy_1_2_main.py"), "import helper");
    Files.writeString(download.resolve("cy_1_3_helper.py"), "print(1)");
    assertThat(
            statuses(
                offeredBy(
                    1,
                    "grade",
                    "--problem",
                    "luogu-p2040",
                    "--students",
                    "--layout",
                    "canvas",
                    "--sanitize",
                    "--sample",
                    20,
                    download)))
        .containsExactly(1, 1);
  }

  @Test
  void anAuditWhoseBudgetWasTooShortOffersALongerOne() throws Exception {
    // The first state outlasts the budget. A slow machine may need a longer one to reach it.
    Path slept = folder.resolve("slept");
    Cli run = null;
    int seconds = 0;
    while (!Files.exists(slept)) {
      seconds = 2 * seconds + 1;
      String slow = "mkdir '%s' 2>/dev/null && sleep %d".formatted(slept, seconds);
      run =
          Cli.run(
              "run",
              "--output",
              output(),
              "--master",
              "local[1]",
              "--time-budget",
              seconds,
              "--time-limit",
              600,
              "--sample",
              20,
              Cli.row(slow));
    }
    run.assertRefused(3, "no verdict");
    assertThat(run.err()).contains("--resume").doesNotContain("--time-budget " + seconds + "s");
    assertThat(statuses(offeredBy(run))).containsExactly(0);
  }

  @Test
  void anInterruptedAuditOffersTheCommandThatFinishesIt() throws Exception {
    Gate gate = new Gate(folder);
    String waits =
        "case $state in '0 0 0 0 0 0') echo 1; exit ;; '2 2'*) " + gate.shell() + " ;; esac";
    Cli stopped =
        Cli.interrupted(
            () -> gate.isReached(),
            "run",
            "--output",
            output(),
            SPARK_SETTINGS,
            "--time-limit",
            600,
            "--stream",
            Cli.row(waits));
    assertThat(stopped.assertStatus(130).err()).contains("with your Spark settings");
    Set<String> offered = offeredBy(stopped);
    gate.open();
    assertThat(statuses(offered)).containsExactly(1);
    assertThat(query(output(), "select states_checked from {summary}")).containsExactly("729");
  }
}
