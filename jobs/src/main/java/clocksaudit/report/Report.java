package clocksaudit.report;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.tally.LengthRow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;

/** A published report, as far as the terminal shows it. */
public record Report(Folder folder, Summary summary, List<LengthRow> lengths) {
  /** Refuses a folder that is not a whole report of a format that this release knows. */
  public static Report read(String name, Configuration hadoop) {
    try {
      return read(Folder.named(name, hadoop));
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot read %s: %s.".formatted(Text.quote(name), Text.reason(e)), e);
    }
  }

  private static Report read(Folder folder) throws IOException {
    if (!Table.SUMMARY.in(folder).isFolder()) {
      throw new BadInputException(
          "%s is not a report: %s."
              .formatted(
                  folder, folder.exists() ? "it has no summary table" : "there is no such folder"));
    }
    List<Group> rows = parse(folder, () -> Table.SUMMARY.read(folder));
    if (rows.size() != 1) {
      throw new BadInputException(
          damaged(folder, "its summary has " + Text.count(rows.size(), "row")));
    }
    Group row = rows.get(0);
    // The version comes first: a newer format may lay out everything else differently.
    long version =
        parse(
            folder,
            () ->
                Long.valueOf(
                    row.getValueToString(row.getType().getFieldIndex("format_version"), 0)));
    if (version > Columns.FORMAT_VERSION) {
      throw new BadInputException(
          "%s has the newer format version %d. This release reads version %d; upgrade clocks-audit."
              .formatted(folder, version, Columns.FORMAT_VERSION));
    }
    Optional<String> file = FileList.damaged(folder);
    if (file.isPresent()) {
      throw new BadInputException(
          damaged(folder, Text.quote(file.get()) + " is missing or has changed"));
    }
    return parse(
        folder,
        () ->
            new Report(
                folder,
                Columns.summary(row),
                Table.LENGTHS.read(folder).stream().map(Columns::length).toList()));
  }

  /** Parquet reports a broken file by many sorts of exception. */
  private static <T> T parse(Folder folder, Callable<T> reading) {
    try {
      return reading.call();
    } catch (Exception e) {
      String reason = Text.brief(Text.reason(e), 120);
      throw new BadInputException(damaged(folder, "a table cannot be read (" + reason + ")"), e);
    }
  }

  private static String damaged(Folder folder, String problem) {
    return "%s is damaged: %s. Run the audit again.".formatted(folder, problem);
  }
}
