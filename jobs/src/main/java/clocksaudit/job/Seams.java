package clocksaudit.job;

import clocksaudit.referee.Distances;
import clocksaudit.slice.Slice;
import clocksaudit.solver.Entrant;
import java.util.List;

/** The places where tests plant faults, to show that the audit's checks can fail. */
public interface Seams {
  Seams NONE = new Seams() {};

  default Entrant solver(Entrant solver) {
    return solver;
  }

  default Distances distances(Distances distances) {
    return distances;
  }

  default List<Slice> slices(List<Slice> slices) {
    return slices;
  }
}
