import java.io.IOException;

/** A light solution to poj-1753. The first row's presses force all the others. */
public class Flip {
  public static void main(String[] args) throws IOException {
    int board = 0;
    int best = 99;
    for (int i = 0; i < 16; ) {
      int cell = System.in.read();
      board |= cell > ' ' ? (cell == 'b' ? 1 : 0) << i++ : 0;
    }
    for (int tried = 0; tried < 32; tried++) {
      int lights = tried < 16 ? board : ~board;
      int press = tried & 15;
      int count = 0;
      for (int row = 0, above = 0; row < 4; row++, lights >>= 4) {
        int left = (lights ^ above ^ press ^ (press << 1) ^ (press >> 1)) & 15;
        count += Integer.bitCount(press);
        above = press;
        press = left;
      }
      best = press == 0 ? Math.min(best, count) : best;
    }
    System.out.println(best == 99 ? "Impossible" : Integer.toString(best));
  }
}
