package course;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.TreeMap;

/** The course's priority queue. Of the items with the least priority, the newest comes first. */
public final class MinQueue<T> {
  private final TreeMap<Integer, Deque<T>> byPriority = new TreeMap<>();

  public void add(T item, int priority) {
    byPriority.computeIfAbsent(priority, absent -> new ArrayDeque<>()).push(item);
  }

  public T removeFirst() {
    Deque<T> least = byPriority.firstEntry().getValue();
    T item = least.pop();
    if (least.isEmpty()) {
      byPriority.pollFirstEntry();
    }
    return item;
  }
}
