package clocksaudit.cli;

import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.spark.Settings;
import clocksaudit.store.Folder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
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

  ShowCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Folder stored = named(folder, new Settings(Map.of()));
    return Grades.areIn(stored)
        ? view.announce(Grades.read(stored), stored, terminal)
        : view.announce(Report.read(stored), stored, terminal);
  }

  static Folder named(String name, Settings settings) {
    try {
      Folder folder = Folder.named(name, settings.hadoop());
      // This fails now if the file system cannot be reached.
      boolean unused = folder.exists();
      return folder;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot read %s: %s.".formatted(Text.quote(name), Text.reason(e)), e);
    }
  }
}
