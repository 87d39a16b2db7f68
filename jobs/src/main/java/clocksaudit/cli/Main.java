package clocksaudit.cli;

import clocksaudit.job.Job;
import clocksaudit.job.Seams;
import clocksaudit.message.BadInputException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point, for the launcher and for spark-submit alike. */
@Command(
    name = "clocks-audit",
    description = "Audits a solver on every state of a dial puzzle.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.class,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:every state judged was answered correctly",
      "1:mismatches were found",
      "2:bad usage or bad input",
      "3:the audit could not finish"
    })
public final class Main implements CommandLine.IVersionProvider {
  public static void main(String[] args) {
    // This saves an exec for each program that is started. JDK 25 deprecates it, with a warning.
    if (System.getProperty("os.name").equals("Linux") && Runtime.version().feature() < 25) {
      System.getProperties().putIfAbsent("jdk.lang.Process.launchMechanism", "VFORK");
    }
    int status = run(Terminal.system(), Seams.NONE, args);
    // YARN takes an explicit exit for a failure, even with status 0.
    if (status != Status.OK) {
      System.exit(status);
    }
  }

  /** Runs one command, and returns its exit status. */
  public static int run(Terminal terminal, Seams seams, String... args) {
    try {
      CommandLine line =
          new CommandLine(new Main())
              .addSubcommand(new RunCommand(terminal, seams))
              .addSubcommand(new SolveCommand(terminal))
              .addSubcommand(new DescribeCommand(terminal))
              .addSubcommand(new ShowCommand(terminal))
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setExpandAtFiles(false)
              .setOut(terminal.out());
      ParseResult parsed = line.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return Status.OK;
      }
      if (!parsed.hasSubcommand()) {
        throw new ParameterException(line, "Name a command: run, solve, describe or show");
      }
      return (Integer) ((Callable<?>) parsed.subcommand().commandSpec().userObject()).call();
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      return Status.explain(
          new BadInputException("%s. See '%s --help'.".formatted(e.getMessage(), command)),
          terminal);
    } catch (Exception | Error e) {
      // Left to the JVM, any of these would exit with 1, which means mismatches.
      return Status.explain(e, terminal);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  @Override
  public String[] getVersion() {
    return new String[] {"clocks-audit " + Job.VERSION};
  }
}
