import java.io.PrintStream;
import java.util.Scanner;

/** Reads a board, and prints what the student's Solver says of it. */
public final class Harness {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int[] tiles = new int[9];
    for (int cell = 0; cell < tiles.length; cell++) {
      tiles[cell] = in.nextInt();
    }
    // Whatever the student prints is no part of the answer.
    PrintStream answer = System.out;
    System.setOut(System.err);
    PuzzleSolver solver = new Solver();
    answer.println(solver.fewestMoves(tiles));
  }
}
