package clocksaudit.cli;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.BuiltIn;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a solver in this process. */
final class SolverOption {
  @Option(
      names = "--solver",
      paramLabel = "NAME",
      description =
          "enumeration (the default for dials), brute-force or deepening. For run, also a Java class of yours.")
  private @Nullable String name;

  String name() {
    return requireNonNullElse(name, BuiltIn.ENUMERATION.toString());
  }

  Optional<BuiltIn> builtIn() {
    return GivenOptions.findByName(BuiltIn.values(), name());
  }

  /** Refuses a puzzle that no built-in solver can solve. */
  void requireBuiltInFor(Puzzle puzzle) {
    BadInputException.require(
        !puzzle.isGraph() || builtIn().isEmpty(),
        "There is no built-in solver for %s. Name a program, or a Java class with --solver. To see the distances, use describe --distances."
            .formatted(Text.quote(puzzle.name())));
  }

  /** Refuses work that would not end in any useful time. */
  BuiltIn chooseBuiltIn(Problem problem, long states) {
    BuiltIn builtIn =
        builtIn()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--solver takes %s, not %s. To audit a Java class of yours, give run its jar with --classpath."
                            .formatted(
                                Text.list(List.of(BuiltIn.values()), "or"), Text.quote(name()))));
    requireBuiltInFor(problem.puzzle());
    if (!builtIn.solves(problem.puzzle())) {
      BadInputException.require(
          name == null,
          "%s is for puzzles of dials. For pieces, use --solver %s or leave it out."
              .formatted(builtIn, BuiltIn.DEEPENING));
      return BuiltIn.DEEPENING;
    }
    long most = builtIn.mostStates(problem);
    if (states <= most) {
      return builtIn;
    }
    List<String> remedies = new ArrayList<>();
    if (BuiltIn.ENUMERATION.mostStates(problem) >= states) {
      remedies.add("--solver " + BuiltIn.ENUMERATION);
    }
    if (most > 0) {
      remedies.addAll(List.of("--time-budget", "--sample " + most + " or less"));
    }
    throw new BadInputException(
        "%s would try %s^%s candidates for each of %s. The limit is 2^%s in all. %s."
            .formatted(
                builtIn,
                problem.puzzle().faceCount(),
                builtIn.freeMoves(problem),
                Text.count(states, "state"),
                BuiltIn.MAX_WORK_BITS,
                remedies.isEmpty()
                    ? "No --sample is small enough: use another solver, such as a program of your own"
                    : "Use " + Text.list(remedies, "or")));
  }
}
