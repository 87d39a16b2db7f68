package clocksaudit.cli;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.Recheck;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how much is judged, and by which referee. */
final class ScopeOptions {
  private static final String QUICK_BUDGET = "30s";
  private static final int MAX_SLICES = 100_000;
  private static final Duration MAX_BUDGET = Duration.ofDays(365);

  @Option(
      names = "--sample",
      paramLabel = "N",
      description =
          "Judge N states: first the edge states (solved, one move away, one far and one unsolvable), then a fixed sample.")
  private long sample = StopLimits.UNLIMITED;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Choose another shuffle of the states, and so another sample. Default: 0.")
  private long seed;

  @Option(
      names = "--time-budget",
      paramLabel = "TIME",
      description = "Judge for this long (30s, 10m, 2h), then report a sample.")
  private @Nullable String budget;

  @Option(
      names = "--recheck",
      paramLabel = "REPORT",
      description = "Judge the edge states and those that failed in that report.")
  private @Nullable String recheck;

  @Option(names = "--stop-after", paramLabel = "N", description = "Stop soon after N mismatches.")
  private long stopAfter = StopLimits.UNLIMITED;

  @Option(
      names = "--keep-going",
      description =
          "Do not stop early after many time-outs, when every one-move state fails, or in check after the first failure.")
  private boolean keepGoing;

  @SuppressWarnings("UnusedVariable") // The problem's options ask whether it was given.
  @Option(
      names = "--any-shortest",
      description = "Accept any shortest sequence, not only the lowest.")
  private boolean anyShortest;

  @Option(
      names = "--slices",
      paramLabel = "N",
      description = "How many slices to cut the states into. Default: from cores and cost.")
  private @Nullable Integer slices;

  @Option(names = "--solutions", description = "Also store every state's answer.")
  private boolean solutions;

  @Option(
      names = "--referee",
      paramLabel = "bfs|algebra",
      description = "Where distances come from. Default: bfs up to 2^26 states, then algebra.")
  private DistanceMethod.@Nullable Standard referee;

  private boolean quick;

  /** Makes this the scope of a quick check, which has a time budget even if none is given. */
  void beQuick() {
    quick = true;
    budget = requireNonNullElse(budget, QUICK_BUDGET);
  }

  AuditOptions auditOptions(Problem problem, Settings settings) throws IOException {
    StateSpace space = new StateSpace(problem);
    AuditScope scope = scope(space, settings);
    return new AuditOptions(space, referee(problem), scope);
  }

  private AuditScope scope(StateSpace space, Settings settings) throws IOException {
    BadInputException.require(stopAfter >= 1, "--stop-after must be at least 1.");
    space.checkAuditSize(minStatesToJudge(space), "Use --sample or --time-budget.");
    int edges = space.edgeCount();
    BadInputException.require(
        sample >= edges,
        "--sample %s cannot hold this puzzle's %s edge states. Use %2$s or more."
            .formatted(sample, edges));
    long mostSlices = Math.min(Math.min(sample, space.total()), MAX_SLICES);
    BadInputException.require(
        slices == null || (slices >= 1 && slices <= mostSlices),
        "--slices must be from 1 to %s for this run.".formatted(mostSlices));
    return new AuditScope(
        sample,
        budget == null ? null : duration(budget),
        recheck == null ? null : Recheck.of(ShowCommand.named(recheck, settings), space.problem()),
        stopAfter,
        keepGoing,
        slices,
        solutions,
        quick,
        seed);
  }

  /** How many states the audit must judge, however long they take. */
  long minStatesToJudge(StateSpace space) {
    return budget != null || recheck != null ? 1 : Math.min(sample, space.total());
  }

  private DistanceMethod referee(Problem problem) {
    DistanceMethod.Standard chosen =
        referee == null ? DistanceMethod.Standard.of(problem) : referee;
    if (chosen.serves(problem)) {
      return chosen;
    }
    BadInputException.require(
        problem.puzzle().movesCommute(),
        "--referee algebra is for puzzles of dials that turn one way. For any other, use --referee bfs or leave it out.");
    List<String> limits = new ArrayList<>();
    if (!DistanceMethod.Standard.BFS.serves(problem)) {
      limits.add(
          "%s, where BFS holds %s"
              .formatted(
                  Text.count(problem.puzzle().states(), "state"), Text.count(Bfs.MAX_STATES)));
    }
    if (!DistanceMethod.Standard.ALGEBRA.serves(problem)) {
      limits.add(
          String.format(
              Locale.ROOT,
              "%,d combinations of moves that leave the board unchanged, where algebra handles %,d",
              Algebra.of(problem).kernelSize(),
              Algebra.MAX_KERNEL));
    }
    throw new BadInputException(
        "The puzzle has %s. %s."
            .formatted(
                String.join(", and ", limits),
                limits.size() > 1 ? "No referee can judge it" : "Leave out --referee"));
  }

  private static Duration duration(String text) {
    Matcher parts =
        Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([smh]?)")
            .matcher(text.strip().toLowerCase(Locale.ROOT));
    double seconds = 0;
    if (parts.matches()) {
      seconds = Double.parseDouble(parts.group(1)) * Math.pow(60, "smh".indexOf(parts.group(2)));
    }
    BadInputException.require(
        seconds >= 1 && seconds <= MAX_BUDGET.toSeconds(),
        "--time-budget takes a time from a second to a year, such as 30s, 10m or 2h, not %s."
            .formatted(Text.quote(text)));
    return Duration.ofMillis(Math.round(1000 * seconds));
  }
}
