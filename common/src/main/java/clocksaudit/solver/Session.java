package clocksaudit.solver;

import java.io.IOException;

/** One slice's use of a solver. An exception from it is our trouble, never the solver's fault. */
public interface Session extends AutoCloseable {
  /** The most states that a session is given at once, and so that one stream answers. */
  int STATES_PER_BLOCK = 16_384;

  /** Hands in an answer for each of the states, in order, until the examiner has seen enough. */
  void answer(int[] states, int count, Examiner examiner) throws IOException, InterruptedException;

  @Override
  default void close() throws IOException {}
}
