package clocksaudit.cli;

import clocksaudit.grade.Grades;
import clocksaudit.report.Report;
import clocksaudit.spark.Application;
import clocksaudit.spark.Settings;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.OutputFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Gives the verdict of a run whose own exit status was hidden or is long gone. */
@CommandLine.Command(
    name = "show",
    description = "Print a stored report's summary, and exit with its verdict.")
final class ShowCommand implements Callable<Integer> {
  @Parameters(paramLabel = "REPORT", description = "The report folder, on any Hadoop file system.")
  private String folder = "";

  @Mixin private ViewOption view = new ViewOption();

  private final Terminal terminal;
  private final Application application;

  ShowCommand(Terminal terminal, Application application) {
    this.terminal = terminal;
    this.application = application;
  }

  @Override
  public Integer call() throws IOException {
    HadoopFolder stored = named(folder, application.configure(Map.of()));
    checkUpToDate(new OutputFolder(stored));
    // A solver's own report is replaced together with that of its class.
    if (stored.parent().name().equals(Grades.SOLVERS)) {
      checkUpToDate(new OutputFolder(stored.parent().parent()));
    }
    return Grades.areIn(stored)
        ? view.announce(Grades.read(stored), stored, terminal)
        : view.announce(Report.read(stored), stored, terminal);
  }

  /** An earlier verdict must not be taken for that of an audit that is running or was killed. */
  private static void checkUpToDate(OutputFolder output) throws IOException {
    if (!output.hasUnfinishedAudit()) {
      return;
    }
    if (output.hasReport() || output.isHalfPublished()) {
      throw new UnfinishedException(
          "There is no verdict, because a later audit for %s is unfinished. Wait for it, or finish it with --resume.%s"
              .formatted(
                  output.folder(),
                  // While a report is being replaced, the draft holds parts of it.
                  output.hasReport()
                      ? " To give it up, remove %s.".formatted(output.draftFolder())
                      : ""));
    }
    throw new BadInputException(
        "%s is not a report: its audit is unfinished. Wait for it, or finish it with --resume."
            .formatted(output.folder()));
  }

  static HadoopFolder named(String name, Settings settings) {
    try {
      HadoopFolder folder = HadoopFolder.named(name, settings.hadoop());
      // This fails now if the file system cannot be reached.
      boolean unused = folder.exists();
      return folder;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot read %s: %s.".formatted(Text.quote(name), Text.reason(e)), e);
    }
  }
}
