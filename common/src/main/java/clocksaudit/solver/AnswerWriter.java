package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes counts of moves out as an answer, several moves at a step. The counts come in two words,
 * one for the free moves and one for the forced, each with a lane for every such move from the
 * lowest bits.
 */
final class AnswerWriter {
  private final boolean asBits;
  private final MoveGroup[] groups;

  /**
   * Neighbouring moves of one sort.
   *
   * @param moves for each value of their lanes, the moves made, one in each byte
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record MoveGroup(
      boolean free, int shift, long mask, int firstMove, long[] moves, byte[] lengths) {}

  AnswerWriter(DialPuzzle puzzle, Forcing forcing, int freeBits, int forcedBits) {
    int most = puzzle.faceCount() - 1;
    asBits = most == 1;
    int longest = asBits ? Long.SIZE - 1 : Math.max(1, Long.BYTES / most);
    List<MoveGroup> found = new ArrayList<>();
    int[] lanesUsed = new int[2];
    for (int first = 0, end; first < puzzle.moveCount(); first = end) {
      boolean free = forcing.dial(first) == Forcing.FREE;
      end = first + 1;
      while (end < puzzle.moveCount()
          && end - first < longest
          && free == (forcing.dial(end) == Forcing.FREE)) {
        end++;
      }
      int bits = free ? freeBits : forcedBits;
      found.add(
          group(
              free,
              lanesUsed[free ? 0 : 1] * bits,
              first,
              end - first,
              bits,
              !asBits && most <= Long.BYTES));
      lanesUsed[free ? 0 : 1] += end - first;
    }
    groups = found.toArray(MoveGroup[]::new);
  }

  private static MoveGroup group(
      boolean free, int shift, int firstMove, int count, int bits, boolean tabled) {
    int size = tabled ? 1 << (count * bits) : 0;
    long[] moves = new long[size];
    byte[] lengths = new byte[size];
    for (int value = 0; value < size; value++) {
      for (int lane = 0; lane < count; lane++) {
        for (int time = (value >> (lane * bits)) & ((1 << bits) - 1); time > 0; time--) {
          moves[value] |= (long) (firstMove + lane) << (Byte.SIZE * lengths[value]++);
        }
      }
    }
    return new MoveGroup(free, shift, (1L << (count * bits)) - 1, firstMove, moves, lengths);
  }

  void write(long freeCounts, long forcedCounts, Answer answer) {
    long bits = 0;
    for (MoveGroup group : groups) {
      long counts = ((group.free ? freeCounts : forcedCounts) >>> group.shift) & group.mask;
      if (asBits) {
        bits |= counts << group.firstMove;
      } else if (group.moves.length > 0) {
        answer.addBytes(group.moves[(int) counts], group.lengths[(int) counts]);
      } else {
        answer.add(group.firstMove, (int) counts);
      }
    }
    if (asBits) {
      answer.setBits(bits);
    }
  }
}
