package clocksaudit.solvers;

import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SliceAttempt;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.SolverJudge;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.report.Report;
import clocksaudit.solver.user.GuardedSolver;
import clocksaudit.solvers.javaclass.SolverClass;
import clocksaudit.solvers.javaclass.SolverPool;
import clocksaudit.spark.ShutdownDelay;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.StopReason;
import clocksaudit.text.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A Java class of the user's, which runs in the executor's own process.
 *
 * @param id tells this audit of it from any other
 */
public record ClassSolver(UUID id, SolverClass type, Duration timeLimit) implements SolverSpec {
  @Override
  public String label() {
    return type.name();
  }

  @Override
  public String identity() {
    return label() + " " + type.classPath().sha256();
  }

  @Override
  public List<Path> files() {
    return type.classPath().jars().stream().map(Path::of).toList();
  }

  @Override
  @SuppressWarnings("try")
  public void judge(SliceAttempt attempt) throws IOException, InterruptedException {
    JobContext context = attempt.context();
    Scorekeeper score = attempt.score();
    attempt.setSolverHash(type.classPath().sha256());
    SolverPool.obstacle(id).ifPresent(score::stop);
    List<String> jars = new ArrayList<>();
    for (Path jar : files()) {
      jars.add(context.localFile(attempt.assignment().solver(), jar).toString());
    }
    GuardedSolver guarded =
        SolverPool.borrow(
            id,
            () ->
                new GuardedSolver(context.problem(), type.withJars(jars)::newInstance, timeLimit));
    try (ShutdownDelay delay = new ShutdownDelay()) {
      new SolverJudge(score, guarded, context.sharesHeap()).judge(attempt.assignment().slice());
    } catch (BadInputException e) {
      if (!context.sharesHeap() || !GuardedSolver.isOutOfMemory(e)) {
        throw e;
      }
      score.stop(Obstacle.sharedHeapFull("while it was being constructed"));
    } finally {
      Optional.ofNullable(score.obstacle()).ifPresent(cause -> SolverPool.stop(id, cause));
      SolverPool.giveBack(id, guarded);
    }
  }

  @Override
  public Optional<String> whyUnrepeatable(Report stored) {
    boolean ranOutOfMemory =
        stored.summary().stopReason() == StopReason.OUT_OF_MEMORY
            || stored.simplestOfEachKind().stream()
                .anyMatch(row -> row.test().mismatch().kind() == MismatchKind.OUT_OF_MEMORY);
    return ranOutOfMemory
        ? Optional.of("the class ran out of memory, which depends on the size of the heap")
        : Optional.empty();
  }

  @Override
  public void release() {
    SolverPool.close(id);
  }
}
