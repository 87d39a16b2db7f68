package clocksaudit.cli;

import clocksaudit.job.Settings;
import clocksaudit.report.Report;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Gives the verdict of a run whose own exit status was hidden or is long gone. */
@Command(name = "show", description = "Print a stored report's summary, and exit with its verdict.")
final class ShowCommand implements Callable<Integer> {
  @Parameters(paramLabel = "REPORT", description = "The report folder, on any Hadoop file system.")
  private String folder = "";

  private final Terminal terminal;

  ShowCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    return Status.announce(Report.read(folder, new Settings(Map.of()).hadoop()), terminal);
  }
}
