package clocksaudit.report;

import clocksaudit.store.FileList;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Table;
import clocksaudit.tally.LengthRow;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * All that a report stores, but for the rows of every mismatch and solution. Each view is made from
 * this alone, so a stored report can make it again.
 *
 * @param dials empty for a pass
 * @param cases the simplest failures
 */
public record Report(
    Summary summary,
    List<LengthRow> lengths,
    List<SliceRow> slices,
    List<DialRow> dials,
    List<TestCaseRow> cases) {
  private static final Table<Summary> SUMMARY = new Table<>("summary", Summary.class);
  private static final Table<LengthRow> LENGTHS = new Table<>("lengths", LengthRow.class);
  private static final Table<SliceRow> SLICES = new Table<>("slices", SliceRow.class);
  private static final Table<DialRow> DIALS = new Table<>("dials", DialRow.class);
  private static final Table<TestCaseRow> SIMPLEST = new Table<>("simplest", TestCaseRow.class);

  /**
   * The command that judges the failures again. Release 0.2.0 stored shell code in its place, which
   * is not offered.
   */
  public Optional<String> recheckCommand() {
    return cases.stream()
        .map(TestCaseRow::command)
        .filter(command -> command != null && command.startsWith("clocks-audit "))
        .findFirst();
  }

  /** The simplest case of each kind, and then the others. */
  public List<TestCaseRow> casesWithEachKindFirst() {
    return Stream.concat(simplestOfEachKind().stream(), cases.stream()).distinct().toList();
  }

  /** For each kind, the simplest solvable board and the simplest unsolvable one. */
  public List<TestCaseRow> simplestOfEachKind() {
    List<TestCaseRow> firsts = new ArrayList<>();
    for (TestCaseRow row : cases) {
      if (firsts.stream()
          .noneMatch(first -> first.test().mismatch().isLike(row.test().mismatch()))) {
        firsts.add(row);
      }
    }
    return firsts;
  }

  /** Writes the small tables and the cases. */
  public void write(HadoopFolder folder) throws IOException {
    SUMMARY.write(folder, List.of(summary));
    LENGTHS.write(folder, lengths);
    SLICES.write(folder, slices);
    DIALS.write(folder, dials);
    SIMPLEST.write(folder, cases);
    HadoopFolder files = folder.child("cases").create();
    for (TestCaseRow row : cases) {
      row.writeFiles(files);
    }
  }

  /** Refuses a folder that is not a whole report of a format that this release knows. */
  public static Report read(HadoopFolder folder) throws IOException {
    if (!SUMMARY.in(folder).isFolder()) {
      throw new BadInputException(
          "%s is not a report: %s."
              .formatted(
                  folder, folder.exists() ? "it has no summary table" : "there is no such folder"));
    }
    checkWhole(folder, SUMMARY);
    return parse(
        folder,
        () ->
            new Report(
                SUMMARY.read(folder).get(0),
                LENGTHS.read(folder),
                SLICES.read(folder),
                DIALS.read(folder),
                SIMPLEST.read(folder)));
  }

  /**
   * The version in this table comes first, since a newer format may lay out everything else
   * differently.
   */
  public static void checkWhole(HadoopFolder folder, Table<?> versioned) throws IOException {
    long version =
        parse(folder, () -> Long.valueOf(versioned.column(folder, "format_version").get(0)));
    if (version > Summary.FORMAT_VERSION) {
      throw new BadInputException(
          "%s has the newer format version %s. This release reads version %s; upgrade clocks-audit."
              .formatted(folder, version, Summary.FORMAT_VERSION));
    }
    Optional<String> damage = FileList.damage(folder);
    if (damage.isPresent()) {
      throw damaged(folder, damage.get());
    }
  }

  /** Parquet reports a broken file by many sorts of exception. */
  public static <T> T parse(HadoopFolder folder, Callable<T> reading) {
    try {
      return reading.call();
    } catch (Exception e) {
      throw damaged(folder, "a table cannot be read (" + Text.reason(e) + ")");
    }
  }

  private static BadInputException damaged(HadoopFolder folder, String problem) {
    return new BadInputException(
        "%s is damaged: %s. Run the audit again.".formatted(folder, problem));
  }
}
