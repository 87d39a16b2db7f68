package clocksaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.StateReader;
import clocksaudit.solver.Solver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A drop-in contest solution. */
@Command(name = "solve", description = "Print the answer for each state in FILE or stdin.")
final class SolveCommand implements Callable<Integer> {
  /** Answers are held back up to this size, so that a bad file usually prints none. */
  private static final int HELD_BACK = 1 << 20;

  @Mixin private PuzzleOption puzzleOption = new PuzzleOption();
  @Mixin private SolverOptions solverOptions = new SolverOptions();

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "One or more states. Default: stdin.")
  private String file = "-";

  private final Terminal terminal;

  SolveCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Puzzle puzzle = puzzleOption.load();
    solverOptions.builtIn.checkWork(puzzle, 1);
    boolean stdin = file.equals("-");
    String source = stdin ? "stdin" : file;
    try (Reader in =
        new BufferedReader(
            new InputStreamReader(
                stdin ? terminal.in() : Files.newInputStream(Path.of(file)), UTF_8))) {
      solveAll(
          new StateReader(puzzle, solverOptions.notation, source, in),
          solverOptions.builtIn.solver(puzzle),
          in);
    } catch (IOException | InvalidPathException e) {
      throw new BadInputException("Cannot read %s: %s.".formatted(source, Text.reason(e)), e);
    }
    return Status.OK;
  }

  private void solveAll(StateReader states, Solver solver, Reader in) throws IOException {
    Answer answer = new Answer();
    StringBuilder lines = new StringBuilder();
    for (OptionalInt state = states.next(); state.isPresent(); state = states.next()) {
      answer.clear();
      solver.solve(state.getAsInt(), answer);
      lines.append(answer.text()).append('\n');
      // Whoever has stopped typing is waiting for the answer.
      if (lines.length() > HELD_BACK || !in.ready()) {
        print(lines);
      }
    }
    print(lines);
  }

  private void print(StringBuilder lines) {
    if (terminal.out().append(lines).checkError()) {
      throw new UnfinishedException(
          "Cannot write the answers: stdout is closed or its disk is full.");
    }
    lines.setLength(0);
  }
}
