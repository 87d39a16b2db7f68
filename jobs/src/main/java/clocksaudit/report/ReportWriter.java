package clocksaudit.report;

import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import clocksaudit.slice.Receipt;
import clocksaudit.tally.Mismatch;
import java.io.IOException;
import java.util.List;
import java.util.function.ToLongFunction;

/** Fills a draft with the tables, the cases and the page. */
public final class ReportWriter {
  private ReportWriter() {}

  public static void write(Draft draft, Findings findings, boolean solutions) throws IOException {
    Folder report = draft.report().create();
    gather(draft, Table.MISMATCHES, findings.receipts(), Receipt::mismatches);
    requireRows(report, Table.MISMATCHES, findings.summary().mismatches());
    if (solutions) {
      gather(draft, Table.SOLUTIONS, findings.receipts(), receipt -> receipt.judged().size());
      requireRows(report, Table.SOLUTIONS, findings.summary().states().checked());
    }
    Table.LENGTHS.write(report, findings.tally().lengths().stream().map(Columns::row).toList());
    Table.SLICES.write(
        report, SliceRow.of(findings.receipts()).stream().map(Columns::row).toList());
    Table.SUMMARY.write(report, List.of(Columns.row(findings.summary())));
    Folder cases = report.child(FileList.CASES).create();
    for (Mismatch mismatch : findings.tally().simplest()) {
      cases.write(
          mismatch.state() + ".in", findings.solver().input(findings.puzzle(), mismatch.state()));
      cases.write(mismatch.state() + ".ans", mismatch.expected() + "\n");
    }
    report.write("report.html", Page.render(findings));
  }

  /** Moves the files of the attempts that count into the table. */
  private static void gather(
      Draft draft, Table table, List<Receipt> receipts, ToLongFunction<Receipt> rows)
      throws IOException {
    Folder folder = table.in(draft.report()).create();
    int parts = 0;
    for (Receipt receipt : receipts) {
      if (rows.applyAsLong(receipt) > 0) {
        Folder file = draft.attempts().child(SliceFiles.name(table, receipt.attempt()));
        if (!file.exists()) {
          throw SliceFiles.notShared();
        }
        file.moveTo(folder.child(Table.part(parts++)));
      }
    }
    if (parts == 0) {
      table.write(draft.report(), List.of());
    }
  }

  private static void requireRows(Folder report, Table table, long counted) throws IOException {
    long stored = table.countRows(report);
    if (stored != counted) {
      throw new UnfinishedException(
          "The %s table holds %s where %s were counted. Check the storage, and run the audit again."
              .formatted(table, Text.count(stored, "row"), Text.count(counted)));
    }
  }
}
