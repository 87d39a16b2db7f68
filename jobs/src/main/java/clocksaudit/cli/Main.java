package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.problem.format.Notation;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.project.Layout;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.report.view.TerminalView;
import clocksaudit.solver.user.ExitGuard;
import clocksaudit.spark.Application;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point, for the launcher and for spark-submit alike. */
@CommandLine.Command(
    name = "clocks-audit",
    description =
        "A Spark job that solves every state of a puzzle, checks each answer against certified distances, and writes the statistics and every mismatch to Parquet.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.class,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:every state judged was answered correctly",
      "1:mismatches were found or, in grade, a row did not pass",
      "2:bad usage or bad input",
      "3:the audit could not finish"
    })
public final class Main implements CommandLine.IVersionProvider {
  private static final List<String> EXAMPLES =
      List.of(
          "Audit the built-in solver on all 262,144 states of The Clocks, locally or on a cluster:",
          "  clocks-audit run --output report",
          "  spark-submit clocks-audit.jar run --output hdfs:///audits/clocks",
          "Audit a Java solver of your own, in a command that is safe to schedule and to retry:",
          "  spark-submit --jars mine.jar clocks-audit.jar run --solver com.acme.Mine \\",
          "      --output hdfs:///audits/tonight --resume --overwrite",
          "In a Spark session, pass the same options to clocksaudit.api.spark.SparkAudit.run.",
          "Students: clocks-audit clocks.cpp",
          "Teachers: clocks-audit grade --problem usaco-clocks --students class/",
          "");

  private static final List<String> WITHOUT_SPARK = List.of("solve", "describe", "show");

  public static void main(String[] args) {
    if (Application.isRunning()) {
      Embedded.runMainClass(args);
      return;
    }
    // Our own code never asks for the default locale, but libraries do.
    Locale.setDefault(Locale.ROOT);
    Terminal terminal = Terminal.system();
    // Whatever a user's solver prints must not get among the results.
    System.setOut(System.err);
    if (args.length > 0 && !WITHOUT_SPARK.contains(args[0])) {
      terminal.interruption().listen();
    }
    // It is never closed, since a thread that a solver has left may call System.exit at any time.
    ExitGuard unused = new ExitGuard();
    int status = run(terminal, args);
    // Only an explicit exit ends the threads that a solver has left. But in cluster mode YARN takes
    // one for a failure, even with status 0, and ends the JVM itself.
    boolean insideYarn =
        "yarn".equals(System.getProperty("spark.master"))
            && "cluster".equals(System.getProperty("spark.submit.deployMode"));
    if (status != Status.OK || !insideYarn) {
      System.exit(status);
    }
  }

  /** Runs one command, and returns its exit status. */
  public static int run(Terminal terminal, String... args) {
    Application application = Application.current();
    int status = run(terminal, application, args);
    try {
      application.finish(status);
    } catch (RuntimeException e) {
      terminal.err().println("Spark did not stop cleanly: " + Text.reason(e));
    }
    return status;
  }

  private static int run(Terminal terminal, Application application, String[] args) {
    try {
      checkArgumentEncoding(args);
      CommandLine line =
          new CommandLine(new Main())
              .addSubcommand(new RunCommand(terminal, application))
              .addSubcommand(new ShowCommand(terminal, application))
              .addSubcommand(new CheckCommand(terminal, application))
              .addSubcommand(new GradeCommand(terminal, application))
              .addSubcommand(new SolveCommand(terminal, application))
              .addSubcommand(new DescribeCommand(terminal, application));
      withOurRules(line).setOut(terminal.out());
      line.setUsageHelpWidth(TerminalView.WIDTH)
          .getCommandSpec()
          .usageMessage()
          .header(EXAMPLES.toArray(String[]::new));

      ParseResult parsed =
          line.parseArgs(
              spelledOut(List.of(args), line.getSubcommands().keySet()).toArray(String[]::new));
      if (CommandLine.printHelpIfRequested(parsed)) {
        return Status.OK;
      }
      if (!parsed.hasSubcommand()) {
        throw new ParameterException(
            line, "Name a source file, or a command: run, show, check, grade, solve or describe");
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

  /** Sets how options are read, for the command and the subcommands that it has by now. */
  static CommandLine withOurRules(CommandLine line) {
    return line.registerConverter(Layout.class, name -> choice(Layout.values(), name))
        .registerConverter(Notation.class, name -> choice(Notation.values(), name))
        .registerConverter(
            DistanceMethod.Standard.class, name -> choice(DistanceMethod.Standard.values(), name))
        .setExpandAtFiles(false);
  }

  /** Reads "help COMMAND" as "COMMAND --help", and a line with a file but no command as "check". */
  private static List<String> spelledOut(List<String> args, Set<String> commands) {
    if (args.isEmpty() || commands.contains(args.get(0))) {
      return args;
    } else if (args.get(0).equals("help")) {
      return Stream.concat(
              args.stream().skip(1).filter(commands::contains).limit(1), Stream.of("--help"))
          .toList();
    }

    boolean namesAFile =
        args.stream()
            .anyMatch(
                word ->
                    !word.startsWith("-")
                        && (word.contains(".") || word.contains("/") || new File(word).exists()));
    // A word that is no file name is more likely a misspelt command.
    boolean startsWithAWord = args.get(0).matches("[a-z]+") && !new File(args.get(0)).exists();
    if (startsWithAWord) {
      throw new BadInputException(
          "There is no command or file %s. The commands are %s."
              .formatted(Text.quote(args.get(0)), Text.list(List.copyOf(commands), "and")));
    }
    return namesAFile && args.stream().noneMatch(commands::contains)
        ? Stream.concat(Stream.of("check"), args.stream()).toList()
        : args;
  }

  private static <T> T choice(T[] choices, String name) {
    return GivenOptions.findByName(choices, name)
        .orElseThrow(
            () ->
                new CommandLine.TypeConversionException(
                    "expected %s, not %s"
                        .formatted(Text.list(List.of(choices), "or"), Text.quote(name))));
  }

  /** Java decodes names by the locale, and one that it garbled would name some other file. */
  private static void checkArgumentEncoding(String[] args) {
    if (!Executable.isExpressible(String.join(" ", args) + System.getProperty("user.dir"))) {
      throw new BadInputException(
          "An argument or the current folder has a name that is not text in this locale. If it is UTF-8, set LC_ALL=C.UTF-8.");
    }
  }

  @Override
  public String[] getVersion() {
    return new String[] {"clocks-audit " + Audit.VERSION};
  }
}
