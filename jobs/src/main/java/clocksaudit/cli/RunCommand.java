package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.Job;
import clocksaudit.job.Plan;
import clocksaudit.job.Progress;
import clocksaudit.job.Seams;
import clocksaudit.job.Settings;
import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.report.Report;
import clocksaudit.solver.Entrant;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** Checks the options, and runs the job. */
@Command(
    name = "run",
    description = "Audit a solver and write a report.",
    customSynopsis = "clocks-audit run [options] [-- PROGRAM [ARG...]]")
final class RunCommand implements Callable<Integer> {
  private static final int MAX_SLICES = 100_000;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  @Mixin private PuzzleOption puzzleOption = new PuzzleOption();
  @Mixin private SolverOptions solverOptions = new SolverOptions();

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description =
          "The report folder, on any Hadoop file system. Default: reports/<puzzle>-<time>.")
  private @Nullable String output;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier report, and nothing but a report.")
  private boolean overwrite;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Spark master. Default: spark-submit's, else all local cores.")
  private @Nullable String master;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark setting; repeatable.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--slices",
      paramLabel = "N",
      description = "How many slices to cut the states into. Default: from cores and cost.")
  private @Nullable Integer slices;

  @Option(names = "--solutions", description = "Also store every state's answer.")
  private boolean solutions;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Judge N states: the edge states, then others spread evenly.")
  private long sample = Long.MAX_VALUE;

  @Option(
      names = "--any-shortest",
      description = "Accept any shortest sequence, not only the lowest.")
  private boolean anyShortest;

  @Option(names = "--stop-after", paramLabel = "N", description = "Stop soon after N mismatches.")
  private long stopAfter = Long.MAX_VALUE;

  @Mixin private ProgramOptions programOptions = new ProgramOptions();
  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;
  private final Seams seams;

  RunCommand(Terminal terminal, Seams seams) {
    this.terminal = terminal;
    this.seams = seams;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Plan plan = plan(puzzleOption.load());
    if (master != null) {
      conf.put("spark.master", master);
    }
    Job job =
        new Job(
            plan,
            new Settings(conf),
            output == null ? defaultOutput(plan.puzzle()) : output,
            overwrite);
    Report report;
    try (Progress progress =
        new Progress(terminal.err(), terminal.interactive(), () -> System.nanoTime() / 1_000_000)) {
      report = job.run(progress, seams);
    }
    return Status.announce(report, terminal);
  }

  private Plan plan(Puzzle puzzle) {
    require(sample >= 1, "--sample must be at least 1.");
    require(stopAfter >= 1, "--stop-after must be at least 1.");
    int states = (int) Math.min(sample, puzzle.states());
    int mostSlices = Math.min(states, MAX_SLICES);
    require(
        slices == null || (slices >= 1 && slices <= mostSlices),
        "--slices must be from 1 to %d for this run.".formatted(mostSlices));
    return new Plan(
        puzzle,
        seams.solver(solver(puzzle, states)),
        anyShortest,
        states,
        slices,
        stopAfter,
        solutions);
  }

  private Entrant solver(Puzzle puzzle, long states) {
    ParseResult given = requireNonNull(spec).commandLine().getParseResult();
    if (programOptions.given()) {
      require(!given.hasMatchedOption("--solver"), "Give --solver or a program, not both.");
      return programOptions.program(solverOptions.notation);
    }
    // An empty shell variable after -- must not turn into a pass for the built-in solver.
    require(!given.originalArgs().contains("--"), "Name a program after --.");
    for (String option : ProgramOptions.NAMES) {
      require(!given.hasMatchedOption(option), option + " is for programs. Name one after --.");
    }
    solverOptions.builtIn.checkWork(puzzle, states);
    return solverOptions.builtIn;
  }

  /** A puzzle's name is anyone's text, so only its plain characters go into a path. */
  private static String defaultOutput(Puzzle puzzle) {
    String name =
        Text.head(puzzle.name(), 60).replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
    return "reports/" + (name.isEmpty() ? "puzzle" : name) + "-" + TIME.format(Instant.now());
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new BadInputException(message);
    }
  }
}
