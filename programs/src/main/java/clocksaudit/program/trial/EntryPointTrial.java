package clocksaudit.program.trial;

import static java.util.Objects.requireNonNull;

import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.project.Project;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tries entry points on a few boards, to see which of them is a solution at all. */
public final class EntryPointTrial {
  private static final int BOARDS = 4;

  private final Problem problem;
  private final Duration timeLimit;
  private final Build build;
  private @Nullable Boards boards;

  /** The simplest boards that are not solved, one for each distance. */
  private record Boards(Referee referee, List<Long> states) {}

  /** Builds a project with the user's options. */
  public interface Build {
    Builder.Built of(Project project, String label)
        throws IOException, InterruptedException, Builder.NotCompiled;
  }

  private enum Behaviour {
    ANSWERS,
    DOES_NOT_ANSWER,
    UNKNOWN
  }

  public EntryPointTrial(Problem problem, Duration timeLimit, Build build) {
    this.problem = problem;
    this.timeLimit = timeLimit;
    this.build = build;
  }

  /**
   * The one candidate whose output can be read as answers, or none if that is in doubt. Tests are
   * tried only if no other candidate answers, since a solution may be named like a test too. If
   * none answers and just one is not a test, it is that one, whose audit then shows why.
   */
  public Optional<Project> choose(List<Project> candidates)
      throws IOException, InterruptedException {
    Map<Boolean, List<Project>> byTest =
        candidates.stream()
            .collect(Collectors.partitioningBy(project -> project.entryPoint().looksLikeATest()));
    List<Project> others = requireNonNull(byTest.get(false));
    List<Project> answering = new ArrayList<>();
    boolean isInDoubt = false;
    for (List<Project> group : List.of(others, requireNonNull(byTest.get(true)))) {
      for (Project candidate : answering.isEmpty() ? group : List.<Project>of()) {
        Behaviour behaviour = behaviourOf(candidate);
        isInDoubt |= behaviour == Behaviour.UNKNOWN;
        if (behaviour == Behaviour.ANSWERS) {
          answering.add(candidate);
        }
      }
    }
    if (answering.isEmpty() && others.size() == 1) {
      return Optional.of(others.get(0));
    }
    return answering.size() == 1 && !isInDoubt ? Optional.of(answering.get(0)) : Optional.empty();
  }

  private Behaviour behaviourOf(Project candidate) throws IOException, InterruptedException {
    try (ProcessRunner runner =
        build.of(candidate, candidate.entryPoint().name()).source().newRunner(false)) {
      for (long board : boards().states) {
        RunResult run = run(runner, board);
        if (!run.output().isBlank()
            && boards().referee.judgeOutput(board, run.output()) != MismatchKind.MALFORMED) {
          return Behaviour.ANSWERS;
        } else if (run.ending() == RunResult.Ending.TIMED_OUT
            || run.ending() == RunResult.Ending.STARVED) {
          return Behaviour.UNKNOWN;
        }
      }
      return Behaviour.DOES_NOT_ANSWER;
    } catch (Builder.NotCompiled e) {
      return Behaviour.UNKNOWN;
    }
  }

  /** Whether a program gets several boards right. Their answers differ, so no constant does. */
  public boolean solves(Project project) throws IOException, InterruptedException {
    try (ProcessRunner runner =
        build.of(project, project.entryPoint().name()).source().newRunner(false)) {
      List<Long> states = boards().states;
      int right = 0;
      for (long board : states) {
        MismatchKind kind = boards().referee.judgeOutput(board, run(runner, board).output());
        right += kind == null || kind == MismatchKind.NOT_LOWEST ? 1 : 0;
      }
      return right > 1 || right == states.size();
    } catch (Builder.NotCompiled e) {
      return false;
    }
  }

  private RunResult run(ProcessRunner runner, long board) throws IOException, InterruptedException {
    return new Experiment(runner, () -> false).run(boards().referee, timeLimit, board).result();
  }

  /** Most grading jobs need no trial, so the distances are found only when one does. */
  private synchronized Boards boards() {
    if (boards == null) {
      Distances distances = DistanceMethod.Standard.quickly(problem);
      Referee referee = new Referee(problem, distances);
      List<Long> varied = ProblemTrial.boardsOf(problem, distances);
      boards = new Boards(referee, varied.stream().limit(BOARDS).toList());
    }
    return boards;
  }
}
