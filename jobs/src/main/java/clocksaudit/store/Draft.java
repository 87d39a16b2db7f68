package clocksaudit.store;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * A report in the making, in a hidden folder that one run at a time holds. For a new output that
 * folder is beside it, and one rename publishes the report. Where that cannot work, because the
 * output exists or is in an object store, the draft is inside it, and the report is moved up entry
 * by entry with {@code _SUCCESS} last.
 */
public final class Draft implements Closeable {
  private static final String NAME = ".clocks-audit-draft";
  private static final int MAX_NAME_LENGTH = 60;

  private final Folder target;
  private final boolean overwrite;
  private final Folder hidden;
  private final Lease lease;

  /** The nearest folder above the draft that was there before it. */
  private final Folder existing;

  private boolean kept;
  private boolean torn;

  private Draft(Folder target, boolean overwrite, Folder hidden, Folder existing, Lease lease) {
    this.target = target;
    this.overwrite = overwrite;
    this.hidden = hidden;
    this.existing = existing;
    this.lease = lease;
  }

  /**
   * Refuses an output that is taken or cannot be written, before any work is done for it. What an
   * earlier run left in the draft is still there.
   */
  public static Draft open(String output, boolean overwrite, Configuration hadoop)
      throws InterruptedException {
    try {
      Folder target = Folder.named(output, hadoop);
      Folder hidden = hiddenFor(target);
      // A run that was killed while it published has left a part of its report in the output.
      boolean halfPublished =
          hidden.child("report").exists() && !target.child(FileList.SUCCESS).exists();
      Optional<String> obstacle = obstacle(target, overwrite || halfPublished);
      if (obstacle.isPresent()) {
        throw new BadInputException(obstacle.get());
      }
      Folder existing = hidden.parent();
      while (target.renamesInOneStep() && !existing.path().isRoot() && !existing.exists()) {
        existing = existing.parent();
      }
      Lease lease = Lease.take(hidden);
      if (lease == null) {
        throw new BadInputException(
            "Another run is writing to %s. Wait for it, or choose another --output."
                .formatted(target));
      }
      Draft draft = new Draft(target, overwrite || halfPublished, hidden, existing, lease);
      draft.report().delete();
      return draft;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot write a report to %s: %s. Choose another --output."
              .formatted(Text.quote(output), Text.reason(e)),
          e);
    }
  }

  private static Folder hiddenFor(Folder target) throws IOException {
    String name = target.name();
    String shortName =
        name.length() <= MAX_NAME_LENGTH
            ? name
            : Text.head(name, MAX_NAME_LENGTH) + Integer.toHexString(name.hashCode());
    Folder beside = target.parent().child(NAME + "-" + shortName);
    return target.renamesInOneStep() && (beside.exists() || !target.exists())
        ? beside
        : target.child(NAME);
  }

  /** The outputs in a folder that have a draft beside them, by name. */
  public static List<String> unfinishedIn(Folder folder) throws IOException {
    return folder.list().keySet().stream()
        .filter(name -> name.startsWith(NAME + "-"))
        .map(name -> name.substring(NAME.length() + 1))
        .toList();
  }

  private static Optional<String> obstacle(Folder target, boolean overwrite) throws IOException {
    if (!target.exists() || (target.isFolder() && FileList.entries(target).isEmpty())) {
      return Optional.empty();
    }
    if (!overwrite) {
      return Optional.of(
          target
              + " already exists. Choose another --output, or replace an earlier report with --overwrite.");
    }
    Optional<String> problem =
        target.isFolder()
            ? FileList.foreign(target)
                .map(
                    name ->
                        "holds %s, which is not as a report wrote it".formatted(Text.quote(name)))
            : Optional.of("is a file");
    return problem.map(
        text ->
            "%s %s. --overwrite replaces nothing but a report; choose another --output."
                .formatted(target, text));
  }

  public Folder target() {
    return target;
  }

  /** Where work is kept until it is in the report. */
  public Folder journals() {
    return hidden.child("journal");
  }

  /** Where the report is written. */
  public Folder report() {
    return hidden.child("report");
  }

  /** Throws if another run has taken the draft over. */
  public void checkHeld() throws IOException {
    if (!lease.isHeld()) {
      throw new UnfinishedException("Another run has taken over the audit for " + target + ".");
    }
  }

  /**
   * Moves the sealed report to the output. If that fails, the output and the report are as they
   * were.
   */
  public void publish() throws IOException {
    checkHeld();
    Optional<String> obstacle = obstacle(target, overwrite);
    if (obstacle.isPresent()) {
      throw new IOException("the output changed during the run: " + obstacle.get());
    }
    if (target.renamesInOneStep() && !target.exists()) {
      report().moveTo(target);
      return;
    }
    Folder earlier = hidden.child("earlier-" + UUID.randomUUID());
    // In this order, the list in the output vouches for all else there at every moment.
    List<String> leaving = listFirstAndMarkerLast(target);
    Collections.reverse(leaving);
    Deque<Map.Entry<Folder, Folder>> moved = new ArrayDeque<>();
    try {
      for (String name : leaving) {
        move(target.child(name), earlier.create().child(name), moved);
      }
      for (String name : listFirstAndMarkerLast(report())) {
        move(report().child(name), target.child(name), moved);
      }
    } catch (IOException e) {
      // Unless all is put back, the draft holds parts of both reports.
      torn = true;
      for (Map.Entry<Folder, Folder> move : moved) {
        move.getValue().moveTo(move.getKey());
      }
      torn = false;
      throw e;
    }
  }

  private static void move(Folder from, Folder to, Deque<Map.Entry<Folder, Folder>> moved)
      throws IOException {
    from.moveTo(to);
    moved.push(Map.entry(from, to));
  }

  private static List<String> listFirstAndMarkerLast(Folder report) throws IOException {
    List<String> names = new ArrayList<>(FileList.entries(report).keySet());
    names.sort(
        Comparator.comparingInt(
            name -> name.equals(FileList.NAME) ? -1 : name.equals(FileList.SUCCESS) ? 1 : 0));
    return names;
  }

  /**
   * Puts a sealed report that could not be published where no later run touches it, and returns
   * where.
   */
  public Folder rescue() throws IOException {
    if (torn) {
      throw new IOException("parts of it are in " + target + " and parts in " + hidden);
    }
    String suffix = "-" + UUID.randomUUID().toString().substring(0, 8);
    try {
      return moved(target.parent().child(Text.head(target.name(), MAX_NAME_LENGTH) + suffix));
    } catch (IOException noRightsBeside) {
      return moved(hidden.parent().child(".clocks-audit-report" + suffix));
    }
  }

  private Folder moved(Folder place) throws IOException {
    report().moveTo(place);
    return place;
  }

  /** Sets whether closing leaves the draft for a later run. */
  public void keep(boolean forLater) {
    kept = forLater;
  }

  /** Removes the draft and any folders made for it, unless it is kept or is now another run's. */
  @Override
  public void close() throws IOException {
    lease.end();
    if (kept || torn || !lease.isHeld()) {
      lease.close();
      return;
    }
    hidden.delete();
    for (Folder made = hidden.parent();
        !made.path().equals(existing.path()) && made.list().isEmpty();
        made = made.parent()) {
      made.fileSystem().delete(made.path(), false);
    }
  }
}
