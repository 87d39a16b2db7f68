package clocksaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import clocksaudit.job.Audit;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.solver.user.ExitGuard;
import clocksaudit.spark.Application;
import clocksaudit.spark.Interruption;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;

/**
 * Runs a command inside someone else's Spark application. It leaves the JVM's signals, standard
 * streams and locale alone, and throws where the command line would exit.
 */
public final class Embedded {
  private Embedded() {}

  /**
   * A finished audit.
   *
   * @param text what the command line would print
   */
  public record Finished(Summary summary, HadoopFolder folder, String text) {}

  /**
   * The command {@code run}, with these options.
   *
   * @throws IllegalArgumentException where the command line would exit with 2
   * @throws IllegalStateException where it would exit with 3, or if the caller is interrupted
   */
  public static Finished run(Application application, List<String> options) {
    StringWriter out = new StringWriter();
    // Every line for stderr goes to the log as well.
    Terminal terminal = terminal(out, Writer.nullWriter());
    return guarded(
        terminal,
        () -> {
          RunCommand command = new RunCommand(terminal, application);
          Main.withOurRules(new CommandLine(command)).parseArgs(options.toArray(String[]::new));
          Audit.Result<Report> result = command.audit();
          int unusedStatus = command.announce(result);
          if (result.folder() == null) {
            throw new UnfinishedException(
                "The report could not be written. The driver's log says why. Check --output, and run the audit again with --resume.");
          }
          return new Finished(result.outcome().summary(), result.folder(), out.toString());
        });
  }

  /** The main class, for a platform that starts it where a context is running. */
  static void runMainClass(String[] args) {
    Terminal terminal =
        terminal(
            new OutputStreamWriter(System.out, UTF_8), new OutputStreamWriter(System.err, UTF_8));
    int status = guarded(terminal, () -> Main.run(terminal, args));
    String meaning =
        switch (status) {
          case Status.MISMATCHES -> "a solver did not pass";
          case Status.BAD_INPUT -> "bad usage or bad input";
          default -> "it could not finish";
        };
    String message =
        "clocks-audit has ended with status %s: %s. Its output says why."
            .formatted(status, meaning);
    if (status == Status.BAD_INPUT) {
      throw new IllegalArgumentException(message);
    } else if (status != Status.OK) {
      throw new IllegalStateException(message);
    }
  }

  private static Terminal terminal(Writer out, Writer err) {
    return new Terminal(
        System.in,
        new PrintWriter(out, true),
        new PrintWriter(err, true),
        false,
        new Interruption());
  }

  @SuppressWarnings("try")
  private static <T> T guarded(Terminal terminal, Callable<T> command) {
    try (ExitGuard guard = new ExitGuard()) {
      return terminal.interruption().callUntilInterrupted(command);
    } catch (ExecutionException e) {
      Throwable failure = requireNonNull(e.getCause());
      if (terminal.interruption().happened()) {
        throw new IllegalStateException(UnfinishedException.STOPPED, failure);
      } else if (failure instanceof BadInputException refusal) {
        throw new IllegalArgumentException(
            (refusal.getMessage() + "\n" + refusal.quoted()).strip(), failure);
      } else if (failure instanceof CommandLine.ParameterException) {
        throw new IllegalArgumentException(
            failure.getMessage() + ". See 'clocks-audit run --help'.", failure);
      }
      throw new IllegalStateException(Status.message(failure), failure);
    }
  }
}
