package clocksaudit.tally;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;

/** Hashes a state with its answer. The sum of these hashes does not depend on order or slicing. */
final class Digest {
  private static final long IMPOSSIBLE = -1;

  private Digest() {}

  static long of(int state, Answer answer) {
    long hash = Hash.mix(state);
    Kind fault = answer.fault();
    if (fault != null) {
      // What a program printed before it was stopped is a matter of timing, so it is left out.
      String said = fault == Kind.MALFORMED ? fault + " " + answer.printed() : fault.toString();
      return said.chars().asLongStream().reduce(~hash, (sum, c) -> Hash.mix(sum ^ c));
    }
    hash = Hash.mix(hash ^ (answer.isImpossible() ? IMPOSSIBLE : answer.length()));
    for (int i = 0; i < answer.length(); i += Long.BYTES) {
      hash = Hash.mix(hash ^ answer.eightMoves(i));
    }
    return hash;
  }
}
