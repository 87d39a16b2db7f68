package clocksaudit.job.plan;

import clocksaudit.judge.Assignment;
import clocksaudit.spark.TaskRunner;
import clocksaudit.tally.TaskResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.function.Predicate;

/** Executors on a virtual clock. Like Spark, they start tasks in the order of their jobs. */
final class ModelCluster implements TaskRunner<Assignment, TaskResult> {
  private static final long MOMENT = 20;

  /** Runs a task that starts now. It takes as long as its result says. */
  interface Executor {
    TaskResult run(Assignment assignment, long now) throws Exception;
  }

  private record Running(Assignment assignment, TaskResult result, long end) {}

  final List<List<Assignment>> rounds = new ArrayList<>();
  long now;
  LongToIntFunction coresAt;
  private final Executor executor;
  private final List<List<Assignment>> jobs = new ArrayList<>();
  private final Deque<Assignment> waiting = new ArrayDeque<>();
  private final List<Running> running = new ArrayList<>();

  ModelCluster(int cores, Executor executor) {
    this.coresAt = time -> cores;
    this.executor = executor;
  }

  @Override
  public int cores() {
    return coresAt.applyAsInt(now);
  }

  @Override
  public void start(String name, List<Assignment> round) {
    rounds.add(round);
    jobs.add(new ArrayList<>(round));
    waiting.addAll(round);
  }

  @Override
  public List<Assignment> unfinished() {
    return jobs.stream().flatMap(List::stream).toList();
  }

  @Override
  public List<Assignment> cancelIf(Predicate<Collection<Assignment>> test) {
    List<Assignment> cancelled = new ArrayList<>(unfinished());
    jobs.removeIf(job -> job.isEmpty() || test.test(job));
    Set<Assignment> left = Collections.newSetFromMap(new IdentityHashMap<>());
    left.addAll(unfinished());
    waiting.retainAll(left);
    running.removeIf(task -> !left.contains(task.assignment()));
    cancelled.removeAll(left);
    return cancelled;
  }

  @Override
  public List<Finished<Assignment, TaskResult>> awaitResults() {
    while (running.size() < cores() && !waiting.isEmpty()) {
      Assignment next = waiting.remove();
      try {
        TaskResult result = executor.run(next, now);
        running.add(new Running(next, result, now + Math.max(1, result.millis())));
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
    now = running.stream().mapToLong(Running::end).reduce(now + MOMENT, Math::min);
    List<Running> ended = running.stream().filter(task -> task.end() <= now).toList();
    running.removeAll(ended);
    ended.forEach(task -> jobs.forEach(job -> job.remove(task.assignment())));
    return ended.stream().map(task -> new Finished<>(task.assignment(), task.result())).toList();
  }
}
