package clocksaudit.tally;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Hash;

/** Hashes a state with its answer. The sum of these hashes does not depend on order or slicing. */
public final class Digest {
  private static final long IMPOSSIBLE = -1;

  private Digest() {}

  public static long of(long state, Answer answer) {
    long hash = Hash.mix(state);
    MismatchKind fault = answer.fault();
    if (fault != null) {
      // What a program printed before it was stopped is a matter of timing, so it is left out.
      String said =
          fault == MismatchKind.MALFORMED ? fault + " " + answer.printed() : fault.toString();
      return said.chars().asLongStream().reduce(~hash, (sum, c) -> Hash.mix(sum ^ c));
    }
    // A stated count shows only where it is not the number of moves listed.
    long size = answer.length() + ((long) (answer.count() ^ answer.length()) << Integer.SIZE);
    hash = Hash.mix(hash ^ (answer.isImpossible() ? IMPOSSIBLE : size));
    for (int i = 0; i < answer.length(); i += Long.BYTES) {
      hash = Hash.mix(hash ^ answer.eightMoves(i));
    }
    return hash;
  }
}
