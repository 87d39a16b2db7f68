package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.Commands;
import clocksaudit.job.Destination;
import clocksaudit.progress.Progress;
import clocksaudit.spark.Settings;
import clocksaudit.store.Draft;
import clocksaudit.store.Folder;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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
      description = "Replace an earlier report, and nothing but a report.")
  private boolean overwrite;

  @Option(
      names = "--resume",
      description = "Continue the interrupted audit for this output. If there is none, start one.")
  private boolean resume;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Spark master. Default: spark-submit's, else all local cores.")
  private @Nullable String master;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark setting; repeatable.")
  private Map<String, String> conf = new LinkedHashMap<>();

  Settings settings() throws IOException {
    if (master != null) {
      conf.put("spark.master", master);
    }
    Settings settings = new Settings(conf);
    // A missing file is refused now, before anything is built.
    List<Path> unused = settings.shippedFromHere();
    return settings;
  }

  /**
   * Without --output, the folder is named after this, and a resumed audit is the latest of that
   * name.
   */
  Audit audit(
      String name,
      AuditOptions options,
      Commands commands,
      Settings settings,
      Progress progress,
      Terminal terminal)
      throws IOException {
    Destination destination =
        new Destination(output == null ? folderFor(name, settings) : output, overwrite, resume);
    return new Audit(options, commands, settings, destination, progress, terminal.interruption());
  }

  private String folderFor(String name, Settings settings) throws IOException {
    String plain = Text.plain(name);
    String stem = (plain.isEmpty() ? "puzzle" : plain) + "-";
    List<String> unfinished =
        resume ? Draft.unfinishedIn(Folder.named("reports", settings.hadoop())) : List.of();
    return "reports/"
        + unfinished.stream()
            .filter(earlier -> earlier.matches(stem + "\\d{8}-\\d{6}-\\d{3}"))
            .max(Comparator.naturalOrder())
            .orElse(stem + TIME.format(Instant.now()));
  }
}
