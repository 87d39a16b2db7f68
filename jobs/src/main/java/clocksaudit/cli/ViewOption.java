package clocksaudit.cli;

import clocksaudit.grade.GradeExports;
import clocksaudit.grade.Grades;
import clocksaudit.grade.GradesTable;
import clocksaudit.progress.Progress;
import clocksaudit.report.Report;
import clocksaudit.report.view.Json;
import clocksaudit.report.view.TerminalView;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.Text;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Prints an outcome, as text or as JSON, and gives its exit status. */
final class ViewOption {
  @Option(names = "--json", description = "Print the summary as JSON, with the columns' names.")
  private boolean json;

  boolean isJson() {
    return json;
  }

  /** The folder is where it is stored, if anywhere. */
  int announce(Report report, @Nullable HadoopFolder folder, Terminal terminal) throws IOException {
    return announce(report, TerminalView.of(report, folder), folder, terminal);
  }

  /** The same, with this text in place of the whole summary. */
  int announce(Report report, String text, @Nullable HadoopFolder folder, Terminal terminal)
      throws IOException {
    return announce(json ? Json.of(report) : text, report.summary().passed(), folder, terminal);
  }

  /** A line that comes before the outcome. It goes to stderr if stdout is for JSON. */
  void remark(String line, Progress progress, Terminal terminal) {
    if (json) {
      progress.note(line);
    } else {
      progress.eraseBar();
      terminal.out().println(line);
    }
  }

  int announce(Grades grades, @Nullable HadoopFolder folder, Terminal terminal) throws IOException {
    return announce(
        json ? GradeExports.json(grades) : GradesTable.of(grades, folder),
        grades.allPassed(),
        folder,
        terminal);
  }

  private int announce(
      String text, boolean passed, @Nullable HadoopFolder folder, Terminal terminal) {
    terminal.out().print(text);
    terminal.checkOut();
    return folder == null ? Status.UNFINISHED : passed ? Status.OK : Status.MISMATCHES;
  }

  /** JSON has no place for the folder, which the user may not have named. */
  void tellWhere(@Nullable HadoopFolder folder, Progress progress) {
    if (json && folder != null) {
      progress.note("The report is in " + Text.printable(folder.toString()));
    }
  }
}
