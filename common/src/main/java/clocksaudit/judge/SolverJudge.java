package clocksaudit.judge;

import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.time.Duration;

/** Asks a solver in this process for the answers of one slice, and has the referee judge each. */
public final class SolverJudge {
  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(10);

  /** A user's class gets a block at a time on its own thread, and each hand-over idles a core. */
  private static final int MAX_BLOCK = 1 << 15;

  private final Scorekeeper score;
  private final Solver solver;
  private final boolean sharesHeap;

  /** For a solver that has the heap to itself. */
  public SolverJudge(Scorekeeper score, Solver solver) {
    this(score, solver, false);
  }

  /**
   * If instances on other cores share the solver's heap, they may be why it runs out of memory.
   * That then stops the slice, and is no mismatch.
   */
  public SolverJudge(Scorekeeper score, Solver solver, boolean sharesHeap) {
    this.score = score;
    this.solver = solver;
    this.sharesHeap = sharesHeap;
  }

  public void judge(Slice slice) throws IOException, InterruptedException {
    long[] block = new long[MAX_BLOCK];
    Answer answer = new Answer();
    int size = 1;
    for (long from = slice.from(); from < slice.to() && score.goesOn(from); ) {
      int count = (int) Math.min(size, slice.to() - from);
      long before = System.nanoTime();
      score.order().fill(from, count, block);
      int prepared = solver.prepare(block, count);
      judgeBlock(from, block, prepared, answer);
      if (prepared < count) {
        break;
      }
      from += count;
      // The clock is read once a block, so blocks grow only while they are quick.
      size =
          System.nanoTime() - before < BETWEEN_CHECKS.toNanos()
              ? Math.min(2 * size, MAX_BLOCK)
              : Math.max(1, size / 2);
    }
  }

  private void judgeBlock(long from, long[] block, int count, Answer answer) throws IOException {
    Referee referee = score.referee();
    boolean listsMoves = referee.problem().format().listsMoves();
    for (int i = 0; i < count && !score.hasStopped(); i++) {
      long state = block[i];
      answer.clear();
      try {
        solver.solve(state, answer);
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        answer.setFault(MismatchKind.CRASHED, null);
        answer.setCause(e.getClass().getSimpleName());
        answer.setDetail(e.toString());
      }
      int distance = referee.distance(state);
      MismatchKind kind = referee.judge(state, distance, answer);
      if (kind != null) {
        Mismatch mismatch = Mismatch.of(referee, state, kind, answer);
        if (kind == MismatchKind.OUT_OF_MEMORY && sharesHeap) {
          score.stop(Obstacle.sharedHeapFull("on the board " + mismatch.dials()));
          return;
        }
        score.addMismatch(
            new PlacedMismatch(mismatch, from + i, Range.ofOne(from + i), Recurrence.UNTRIED),
            answer);
        if (solver.hasHung()) {
          score.stop(Obstacle.HANGS);
        }
      } else if (!listsMoves && answer.isMoves()) {
        // Only the count is kept, so that the digest matches that of a program that prints a count.
        answer.setCountOnly(distance);
      }
      score.addState(state, distance, answer, kind);
    }
  }
}
