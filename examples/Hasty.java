package examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.StringJoiner;

/**
 * A contest solution to The Clocks with one bug. It passes the problem's sample, and most random
 * tests.
 *
 * <pre>clocks-audit run --sample 2000 examples/Hasty.java</pre>
 */
public final class Hasty {
  private static final int SIDE = 3;
  private static final String[] MOVES = {
    "ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"
  };

  /** Each move after the third is the last that can turn its dial here. */
  private static final String LAST_FOR = "---ABCDGI";

  private Hasty() {}

  public static void main(String[] args) throws IOException {
    StreamTokenizer in =
        new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in, UTF_8)));
    in.nextToken();
    while (in.ttype == StreamTokenizer.TT_NUMBER) {
      int[] dials = new int[SIDE * SIDE];
      for (int i = 0; i < dials.length; i++) {
        dials[i] = (int) in.nval / 3 % 4;
        in.nextToken();
      }
      System.out.println(alreadySolved(dials) ? "" : solve(dials));
    }
  }

  private static boolean alreadySolved(int[] dials) {
    for (int i = 0; i < SIDE; i++) {
      if (dials[i] != 0) {
        return false;
      }
    }
    return true;
  }

  private static String solve(int[] start) {
    int[] counts = new int[MOVES.length];
    for (int tried = 0; ; tried++) {
      int[] dials = start.clone();
      for (int move = 0; move < MOVES.length; move++) {
        counts[move] = (move < 3 ? tried >> (2 * move) : -dials[LAST_FOR.charAt(move) - 'A']) & 3;
        for (int i = 0; i < MOVES[move].length(); i++) {
          dials[MOVES[move].charAt(i) - 'A'] += counts[move];
        }
      }
      int off = 0;
      for (int dial : dials) {
        off += dial % 4;
      }
      if (off == 0) {
        StringJoiner answer = new StringJoiner(" ");
        for (int move = 0; move < MOVES.length; move++) {
          for (int i = 0; i < counts[move]; i++) {
            answer.add(Integer.toString(move + 1));
          }
        }
        return answer.toString();
      }
    }
  }
}
