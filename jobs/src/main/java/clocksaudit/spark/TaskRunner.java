package clocksaudit.spark;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Runs jobs that have one task for each item, and hands over each result as its task ends. */
public interface TaskRunner<T, R> {
  /** An item and its result. There is just one, however often its task was tried. */
  record Finished<T, R>(T item, R result) {}

  /** How many tasks can run at once. It changes as executors come and go. */
  int cores();

  void start(String name, List<T> items);

  /** The items of all jobs whose results have yet to be handed over. */
  List<T> unfinished();

  /**
   * Cancels each job whose unfinished items meet the test, and returns those items. A cancelled job
   * delivers no further results.
   */
  List<T> cancelIf(Predicate<Collection<T>> test);

  /** Waits a moment, and returns the results that have come. It throws if a job has failed. */
  List<Finished<T, R>> awaitResults() throws InterruptedException;
}
