package clocksaudit.job.spec;

import java.io.Serializable;

/** The options that say how a solver is built and run. The job prints and compares them. */
public interface SolverOptions extends Serializable {
  /** Adds them to the list, and returns it. */
  OptionList addTo(OptionList list);
}
