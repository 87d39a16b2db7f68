package example;

import java.util.function.Function;

/** Solves The Clocks. It needs nothing of clocks-audit. */
public final class ClocksSolver implements Function<int[], int[]> {
  @Override
  public int[] apply(int[] faces) {
    return solve(faces);
  }

  /** Tries each count of moves 1 to 3. Each later move is then the last that can turn some dial. */
  public static int[] solve(int[] faces) {
    int[] need = new int[9];
    for (int dial = 0; dial < 9; dial++) {
      need[dial] = (12 - faces[dial]) / 3;
    }
    int[] n = new int[10];
    for (int tried = 0; tried < 64; tried++) {
      n[1] = tried >> 4;
      n[2] = (tried >> 2) & 3;
      n[3] = tried & 3;
      n[4] = (need[0] - n[1] - n[2]) & 3;
      n[5] = (need[1] - n[1] - n[2] - n[3]) & 3;
      n[6] = (need[2] - n[2] - n[3]) & 3;
      n[7] = (need[3] - n[1] - n[4] - n[5]) & 3;
      n[8] = (need[6] - n[4] - n[7]) & 3;
      n[9] = (need[8] - n[6] - n[8]) & 3;
      if ((n[1] + n[3] + n[5] + n[7] + n[9]) % 4 == need[4]
          && (n[3] + n[5] + n[6] + n[9]) % 4 == need[5]
          && (n[5] + n[7] + n[8] + n[9]) % 4 == need[7]) {
        return listed(n);
      }
    }
    return null;
  }

  private static int[] listed(int[] counts) {
    int length = 0;
    for (int count : counts) {
      length += count;
    }
    int[] moves = new int[length];
    for (int move = 1, at = 0; move <= 9; move++) {
      for (int i = 0; i < counts[move]; i++) {
        moves[at++] = move;
      }
    }
    return moves;
  }
}
