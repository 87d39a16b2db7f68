package clocksaudit.audit;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Pulls the answers for one slice from a solver, and judges and tallies each once. */
public final class SliceAudit {
  /** A slice ends after about this long, done or not, so that little work is ever unrecorded. */
  private static final Duration LONGEST = Duration.ofSeconds(6);

  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(10);
  private static final int MAX_BLOCK = 4096;

  private final Referee referee;
  private final Order order;
  private final Quota quota;
  private final Rows rows;
  private final Tally tally;
  private final long started = System.nanoTime();
  private boolean enough;

  public SliceAudit(Referee referee, Order order, Quota quota, Rows rows) {
    this.referee = referee;
    this.order = order;
    this.quota = quota;
    this.rows = rows;
    this.tally = new Tally(referee.problem().puzzle());
  }

  /** Judges a solver in this process. The tally covers a start of the slice, usually all of it. */
  public Tally run(Slice slice, Solver solver) throws IOException, InterruptedException {
    long[] block = new long[MAX_BLOCK];
    Answer answer = new Answer();
    int size = 1;
    for (long from = slice.from(); from < slice.to() && goesOn(); ) {
      int count = (int) Math.min(size, slice.to() - from);
      long before = System.nanoTime();
      order.fill(from, count, block);
      solveBlock(solver, from, block, count, answer);
      from += count;
      // The clock is read once a block, so blocks grow only while they are quick.
      size =
          System.nanoTime() - before < BETWEEN_CHECKS.toNanos()
              ? Math.min(2 * size, MAX_BLOCK)
              : Math.max(1, size / 2);
    }
    return tally;
  }

  private void solveBlock(Solver solver, long from, long[] block, int count, Answer answer)
      throws IOException {
    boolean listsMoves = referee.problem().format().listsMoves();
    for (int i = 0; i < count && !enough; i++) {
      long state = block[i];
      answer.clear();
      try {
        solver.solve(state, answer);
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        answer.setFault(Kind.CRASHED, null);
        answer.setDetail(e.toString());
      }
      int distance = referee.distance(state);
      Kind kind = referee.judge(state, distance, answer);
      if (kind != null) {
        fail(state, from + i, new Slice(0, from + i, from + i + 1), answer, kind);
      } else if (!listsMoves && answer.isMoves()) {
        // Its moves have been replayed. Without them, its digest is that of a right program.
        answer.setCountOnly(distance);
      }
      tally.addState(state, distance, answer, kind);
      rows.answer(state, answer);
    }
  }

  /** Judges a program, batch by batch. The tally covers a start of the slice, usually all of it. */
  public Tally run(Slice slice, Batches batches, Blame blame)
      throws IOException, InterruptedException {
    for (long from = slice.from(); from < slice.to() && goesOn(); ) {
      long end = Math.min(batches.end(from), slice.to());
      long[] states = order.states(from, end);
      // After a fault, the next is looked for at about the same distance before the whole is tried.
      // A fault ends its process, so the slice may end there without changing which states share
      // one.
      for (int done = 0, reach = states.length; from < end && goesOn(); ) {
        List<Verdict> verdicts =
            blame.settleStart(Arrays.copyOfRange(states, done, states.length), reach);
        Slice run = new Slice(0, from, from + verdicts.size());
        for (int i = 0; i < verdicts.size() && !enough; i++) {
          add(states[done++], from++, run, verdicts.get(i));
        }
        reach = Math.max(1, 2 * verdicts.size());
      }
    }
    return tally;
  }

  private void add(long state, long position, Slice run, Verdict verdict) throws IOException {
    if (verdict.kind() != null) {
      fail(state, position, run, verdict.answer(), verdict.kind());
    }
    tally.addState(state, referee.distance(state), verdict.answer(), verdict.kind());
    rows.answer(state, verdict.answer());
  }

  private void fail(long state, long position, Slice run, Answer answer, Kind kind)
      throws IOException {
    Failure failure = new Failure(Mismatch.of(referee, state, kind, answer), position, run);
    tally.addMismatch(failure, new Traits(referee, state));
    rows.mismatch(failure, answer);
    enough = quota.reachedBy(tally) != null;
  }

  private boolean goesOn() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    boolean overdue = tally.states() > 0 && System.nanoTime() - started > LONGEST.toNanos();
    return !enough && !overdue && !quota.isLate();
  }
}
