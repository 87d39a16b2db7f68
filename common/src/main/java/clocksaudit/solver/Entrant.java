package clocksaudit.solver;

import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Notation;
import clocksaudit.puzzle.Puzzle;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A solver as it is entered for an audit: a description that can travel to executors. */
public interface Entrant extends Serializable {
  /** What the report calls the solver. */
  String label();

  /**
   * Readies the solver for one slice.
   *
   * @param shipped the files that were sent along to this machine
   */
  Session open(Puzzle puzzle, List<Path> shipped) throws IOException;

  /** How many states make a slice of a few seconds at most, given what an edge state took. */
  long statesPerSlice(Puzzle puzzle, Duration perEdgeState);

  /** A state exactly as this solver is given it. */
  default String input(Puzzle puzzle, int state) {
    return Notation.FACES.board(puzzle, state) + "\n";
  }

  /** What to try when every one-move state fails, judging by what became of one of them. */
  default String advice(Kind kind, @Nullable String actual) {
    return "";
  }
}
