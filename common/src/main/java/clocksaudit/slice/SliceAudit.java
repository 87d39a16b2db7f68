package clocksaudit.slice;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Examiner;
import clocksaudit.solver.Session;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import clocksaudit.tally.Traits;
import java.io.IOException;
import java.util.function.LongConsumer;

/** Has a solver answer one slice, and judges and tallies each answer. */
public final class SliceAudit implements Examiner {

  private final Puzzle puzzle;
  private final Referee referee;
  private final Traits traits;
  private final long stopAfter;
  private final Rows rows;
  private final LongConsumer progress;
  private final Tally tally;
  private final int[] block = new int[Session.STATES_PER_BLOCK];
  private int handedIn;

  /** Progress hears, now and then, how many of the slice's states are answered. */
  public SliceAudit(
      Puzzle puzzle, Referee referee, long stopAfter, Rows rows, LongConsumer progress) {
    this.puzzle = puzzle;
    this.referee = referee;
    this.traits = new Traits(puzzle, referee);
    this.stopAfter = stopAfter;
    this.rows = rows;
    this.progress = progress;
    this.tally = new Tally(puzzle);
  }

  /** The tally covers the whole slice, or its start if enough mismatches came first. */
  public Tally run(Selection selection, Slice slice, Session session)
      throws IOException, InterruptedException {
    for (int from = slice.from();
        from < slice.to() && mismatchesToStop() > 0;
        from += block.length) {
      int count = Math.min(block.length, slice.to() - from);
      selection.fill(from, count, block);
      handedIn = 0;
      session.answer(block, count, this);
    }
    return tally;
  }

  @Override
  public void handIn(int state, Answer answer) throws IOException {
    if (state != block[handedIn++]) {
      throw new IllegalStateException("State " + state + " was answered out of turn");
    }
    Kind kind = referee.judge(state, answer);
    if (kind == null) {
      tally.addPass(state, referee.distance(state), answer);
    } else {
      Mismatch mismatch = Mismatch.of(puzzle, referee, state, kind, answer);
      tally.addMismatch(mismatch, answer, traits.of(state));
      rows.mismatch(mismatch);
    }
    rows.answer(state, answer);
  }

  @Override
  public boolean accepts(int state, Answer answer) {
    return referee.judge(state, answer) == null;
  }

  @Override
  public long mismatchesToStop() {
    return stopAfter - tally.mismatches();
  }

  @Override
  public void answered(int states) {
    progress.accept(tally.states() - handedIn + states);
  }
}
