package clocksaudit.report;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * A report in the making, in a hidden folder near its target. One rename publishes it, so the
 * target holds a whole report or none. Closing the draft removes whatever was not published.
 */
public final class Draft implements Closeable {
  private static final int MAX_TRIES = 10;

  private final Folder target;
  private final boolean overwrite;
  private final Folder hidden;

  private Draft(Folder target, boolean overwrite, Folder hidden) {
    this.target = target;
    this.overwrite = overwrite;
    this.hidden = hidden;
  }

  /** Refuses an output that is taken or cannot be written, before any work is done for it. */
  public static Draft open(String output, boolean overwrite, Configuration hadoop) {
    try {
      Folder target = Folder.named(output, hadoop);
      Optional<String> obstacle = obstacle(target, overwrite);
      if (obstacle.isPresent()) {
        throw new BadInputException(obstacle.get());
      }
      // Missing parents wait for publishing, so that a failed run changes nothing.
      Folder near = target.parent();
      while (!near.path().isRoot() && !near.exists()) {
        near = near.parent();
      }
      Draft draft =
          new Draft(
              target, overwrite, near.child(".clocks-audit-draft-" + UUID.randomUUID()).create());
      draft.attempts().create();
      return draft;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot write a report to %s: %s. Choose another --output."
              .formatted(Text.quote(output), Text.reason(e)),
          e);
    }
  }

  private static Optional<String> obstacle(Folder target, boolean overwrite) throws IOException {
    if (!target.exists()) {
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

  /** Where executors write. */
  public Folder attempts() {
    return hidden.child("attempts");
  }

  Folder report() {
    return hidden.child("report");
  }

  public void publish() throws IOException {
    FileList.seal(report());
    List<Folder> replaced = new ArrayList<>();
    for (int tries = 1; ; tries++) {
      try {
        moveIn(replaced);
        break;
      } catch (IOException | UnfinishedException e) {
        // Another run may be publishing to the same place at this instant.
        if (tries == MAX_TRIES) {
          if (!replaced.isEmpty() && !target.exists()) {
            replaced.get(replaced.size() - 1).moveTo(target);
          }
          throw e;
        }
      }
    }
    for (Folder earlier : replaced) {
      earlier.delete();
    }
  }

  private void moveIn(List<Folder> replaced) throws IOException {
    Optional<String> obstacle = obstacle(target, overwrite);
    if (obstacle.isPresent()) {
      throw new UnfinishedException("The output changed during the run: " + obstacle.get());
    }
    target.parent().create();
    if (overwrite && target.exists()) {
      // It waits outside the draft, so that no clean-up can remove it before its successor is in
      // place.
      Folder aside = target.parent().child(".clocks-audit-earlier-" + UUID.randomUUID());
      target.moveTo(aside);
      replaced.add(aside);
    }
    report().moveTo(target);
  }

  @Override
  public void close() throws IOException {
    hidden.delete();
  }
}
