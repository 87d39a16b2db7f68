package clocksaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.problem.format.StateReader;
import clocksaudit.puzzle.Answer;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.solver.Solver;
import clocksaudit.spark.Application;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A drop-in contest solution. */
@CommandLine.Command(
    name = "solve",
    description = "Print the answer for each state in FILE or stdin.")
final class SolveCommand implements Callable<Integer> {
  /** Answers are held back up to this size, so that a bad file usually prints none. */
  private static final int HELD_BACK = 1 << 20;

  @Mixin private ProblemOptions problemOptions;
  @Mixin private SolverOption solverOption = new SolverOption();
  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "One or more states. Default: stdin.")
  private String file = "-";

  private final Terminal terminal;

  SolveCommand(Terminal terminal, Application application) {
    this.terminal = terminal;
    problemOptions = new ProblemOptions(application, terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Problem problem = problemOptions.load(GivenOptions.of(spec), DriverFiles.NONE_SHIPPED);
    Solver solver =
        problem.puzzle().isGraph() && !GivenOptions.of(spec).has("--solver")
            ? fromTheReferee(problem)
            : solverOption.chooseBuiltIn(problem, 1).solver(problem);
    boolean stdin = file.equals("-");
    String source = stdin ? "stdin" : file;
    try (Reader in =
        new BufferedReader(
            new InputStreamReader(
                stdin ? terminal.in() : Files.newInputStream(Path.of(file)), UTF_8))) {
      solveAll(
          problem,
          new StateReader(
              problem.puzzle(), problem.format(), source, in, value -> hint(problem, value)),
          solver,
          in);
    } catch (IOException | InvalidPathException e) {
      throw new BadInputException("Cannot read %s: %s.".formatted(source, Text.reason(e)), e);
    }
    return Status.OK;
  }

  private static Solver fromTheReferee(Problem problem) {
    Distances distances = DistanceMethod.Standard.BFS.find(problem, reached -> {});
    distances.certify(problem, 0, distances.parts());
    Referee referee = new Referee(problem, distances);
    return (state, answer) -> answer.copy(referee.rightAnswer(state));
  }

  private static String hint(Problem problem, String value) {
    if (!(problem.format() instanceof PlainFormat plain)) {
      return "";
    }
    Notation other = plain.notation().other();
    return " (%s)".formatted(plain.notation())
        + (other.symbols(problem.puzzle()).contains(value)
            ? ". If the values are %s, use --notation %1$s".formatted(other)
            : "");
  }

  private void solveAll(Problem problem, StateReader states, Solver solver, Reader in)
      throws IOException {
    Answer answer = new Answer();
    StringBuilder lines = new StringBuilder();
    for (OptionalLong state = states.next(); state.isPresent(); state = states.next()) {
      answer.clear();
      solver.solve(state.getAsLong(), answer);
      lines.append(problem.format().output(states.count(), answer));
      // Whoever has stopped typing is waiting for the answer.
      if (lines.length() > HELD_BACK || !in.ready()) {
        print(lines);
      }
    }
    print(lines);
  }

  private void print(StringBuilder lines) {
    terminal.out().append(lines);
    terminal.checkOut();
    lines.setLength(0);
  }
}
