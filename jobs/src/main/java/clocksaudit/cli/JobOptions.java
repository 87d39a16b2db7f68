package clocksaudit.cli;

import clocksaudit.job.spec.Destination;
import clocksaudit.progress.Progress;
import clocksaudit.spark.Application;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Settings;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.OutputFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where an audit runs, and where its report goes. */
final class JobOptions {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description =
          "The report folder, on any Hadoop file system. Default: reports/<puzzle>-<time>.")
  private @Nullable String output;

  @Option(
      names = "--overwrite",
      description =
          "Replace an earlier audit, and nothing else. With --resume, only if its problem, solver, options or labels differ.")
  private boolean overwrite;

  @Option(
      names = "--resume",
      description =
          "If the output holds the same audit, continue it, or give its stored verdict. If it holds none, start one.")
  private boolean resume;

  @Option(
      names = "--label",
      paramLabel = "KEY=VALUE",
      description = "Text to store in the summary, such as commit=1a2b3c; repeatable.")
  private List<String> labels = new ArrayList<>();

  @Option(
      names = "--exit-zero",
      description = "Exit with 0 in place of 1, for a supervisor that restarts whatever fails.")
  private boolean exitZero;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Spark master. Default: spark-submit's, else all local cores.")
  private @Nullable String master;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark setting; repeatable.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Mixin ViewOption view = new ViewOption();

  final Application application;

  JobOptions(Application application) {
    this.application = application;
  }

  Settings settings() throws IOException {
    if (master != null) {
      conf.put("spark.master", master);
    }
    Settings settings = application.configure(conf);
    // A missing file or a bad label is refused now, before anything is built.
    List<Path> unusedFiles = settings.shippedFromHere();
    Map<String, String> unusedLabels = labelsByKey();
    return settings;
  }

  /** The cluster for one audit, which the caller must close. */
  Cluster cluster(Settings settings, Progress progress, Terminal terminal) {
    return new Cluster(application, settings, terminal.interruption(), progress);
  }

  /**
   * Without --output, the folder is named after this, and a resumed audit is the latest of that
   * name.
   */
  Destination destination(String name, Settings settings) throws IOException {
    return new Destination(
        output == null ? folderFor(name, settings) : output,
        overwrite,
        resume,
        labelsByKey(),
        view.isJson(),
        exitZero);
  }

  private SortedMap<String, String> labelsByKey() {
    SortedMap<String, String> byKey = new TreeMap<>();
    for (String label : labels) {
      String[] parts = label.split("=", 2);
      BadInputException.require(
          parts.length == 2 && !parts[0].isBlank(),
          "--label takes KEY=VALUE, such as commit=1a2b3c, not %s.".formatted(Text.quote(label)));
      BadInputException.require(
          byKey.put(parts[0], parts[1]) == null,
          "--label has the key %s twice. Give each key once.".formatted(Text.quote(parts[0])));
    }
    return byKey;
  }

  /** The status to exit with, for an audit that has this status. */
  int exitStatus(int status) {
    return exitZero && status == Status.MISMATCHES ? Status.OK : status;
  }

  private String folderFor(String name, Settings settings) throws IOException {
    String plain = Text.plain(name);
    String stem = (plain.isEmpty() ? "puzzle" : plain) + "-";
    List<String> unfinished =
        resume
            ? OutputFolder.unfinishedIn(HadoopFolder.named("reports", settings.hadoop()))
            : List.of();
    return "reports/"
        + unfinished.stream()
            .filter(earlier -> earlier.matches(stem + "\\d{8}-\\d{6}-\\d{3}"))
            .max(Comparator.naturalOrder())
            .orElse(stem + TIME.format(Instant.now()));
  }
}
