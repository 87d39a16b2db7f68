package clocksaudit.store;

import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A report in the making, in a hidden folder that one run at a time holds. For a new output that
 * folder is beside it, and one rename publishes the report. Where that cannot work, because the
 * output exists or is in an object store, the draft is inside it, and the report is moved up entry
 * by entry with {@code _SUCCESS} last.
 */
public final class Draft implements Closeable {
  private static final String TIME_SPENT = "time-spent";
  private static final String REPORT = "report-";

  private final OutputFolder output;
  private final HadoopFolder target;
  private final HadoopFolder hidden;
  private final Lease lease;

  /** The nearest folder above the draft that was there before it. */
  private final HadoopFolder existingAncestor;

  private boolean discarded;
  private boolean rollbackFailed;

  private Draft(
      OutputFolder output, HadoopFolder hidden, HadoopFolder existingAncestor, Lease lease) {
    this.output = output;
    this.target = output.folder();
    this.hidden = hidden;
    this.existingAncestor = existingAncestor;
    this.lease = lease;
  }

  /**
   * Takes the output's draft, or makes one. What an earlier run left in it is still there.
   *
   * @throws BadInputException if a run that is alive holds it
   */
  public static Draft open(OutputFolder output) throws IOException, InterruptedException {
    HadoopFolder hidden = output.draftFolder();
    HadoopFolder existingAncestor = hidden.parent();
    while (hidden.renamesInOneStep()
        && !existingAncestor.path().isRoot()
        && !existingAncestor.exists()) {
      existingAncestor = existingAncestor.parent();
    }
    Lease lease = Lease.take(hidden);
    if (lease == null) {
      throw new BadInputException(
          "Another run is writing to %s. Wait for it, or choose another --output."
              .formatted(output.folder()));
    }
    return new Draft(output, hidden, existingAncestor, lease);
  }

  /** Removes the work of earlier runs, and makes this the draft of the audit with this key. */
  public void reset(AuditKey key) throws IOException {
    checkHeld();
    if (output.hasPublishedDraft()) {
      hidden.child(OutputFolder.PUBLISHING).delete();
    }
    journals().delete();
    hidden.child(TIME_SPENT).delete();
    key.writeTo(hidden);
  }

  /** The journal of the solver at this place in the job's list. It may not have been made yet. */
  public Journal journal(AuditKey key, int solver, boolean solutions) {
    return new Journal(journals().child(key.id() + "-" + solver), solutions);
  }

  /** Whether there is anything for a later run to go on from. */
  public boolean hasWork() throws IOException {
    for (String name : journals().list().keySet()) {
      if (new Journal(journals().child(name), false).hasWork()) {
        return true;
      }
    }
    return false;
  }

  /** How much of the time budget earlier runs have used. */
  public Duration timeSpent() throws IOException {
    return Duration.ofMillis(ChecksummedFile.read(hidden, TIME_SPENT, Long.class).orElse(0L));
  }

  public void setTimeSpent(Duration time) throws IOException {
    ChecksummedFile.write(hidden, TIME_SPENT, time.toMillis());
  }

  public StorageCheck storageCheck() {
    return new StorageCheck(hidden);
  }

  /** Where work is kept until it is in the report. */
  HadoopFolder journals() {
    return hidden.child(OutputFolder.JOURNALS);
  }

  /** An empty folder to write the report in. */
  public HadoopFolder newReport() throws IOException {
    checkHeld();
    for (String name : hidden.list().keySet()) {
      if (name.startsWith(REPORT)) {
        hidden.child(name).delete();
      }
    }
    return report().create();
  }

  /**
   * Each run has its own, since one that was paused may still write after it has lost the draft.
   */
  private HadoopFolder report() {
    return hidden.child(REPORT + lease.id());
  }

  public boolean isHeld() throws IOException {
    return lease.isHeld();
  }

  /** Throws if another run has taken the draft over. */
  public void checkHeld() throws IOException {
    if (!lease.isHeld()) {
      throw new UnfinishedException("Another run has taken over the audit for " + target + ".");
    }
  }

  /**
   * Moves the finished report to the output. If that fails, the output and the report are as they
   * were.
   */
  public void publish(boolean mayReplaceReport) throws IOException {
    checkHeld();
    Optional<String> refusal = output.refusal(mayReplaceReport);
    if (refusal.isPresent()) {
      throw new IOException("the output changed during the run: " + refusal.get());
    }
    hidden.write(OutputFolder.PUBLISHING, FileList.text(report()));
    if (target.renamesInOneStep() && !target.exists()) {
      report().moveTo(target);
      return;
    }
    HadoopFolder earlier = hidden.child("earlier-" + UUID.randomUUID());
    // In this order, every file in the output is always named in the output's list of files.
    List<String> leaving = listFirstAndMarkerLast(target);
    Collections.reverse(leaving);
    Deque<Map.Entry<HadoopFolder, HadoopFolder>> moved = new ArrayDeque<>();
    try {
      for (String name : leaving) {
        move(target.child(name), earlier.create().child(name), moved);
      }
      for (String name : listFirstAndMarkerLast(report())) {
        move(report().child(name), target.child(name), moved);
      }
    } catch (IOException e) {
      // Unless all is put back, the draft holds parts of both reports.
      rollbackFailed = true;
      for (Map.Entry<HadoopFolder, HadoopFolder> move : moved) {
        move.getValue().moveTo(move.getKey());
      }
      rollbackFailed = false;
      throw e;
    }
  }

  private static void move(
      HadoopFolder from, HadoopFolder to, Deque<Map.Entry<HadoopFolder, HadoopFolder>> moved)
      throws IOException {
    from.moveTo(to);
    moved.push(Map.entry(from, to));
  }

  private static List<String> listFirstAndMarkerLast(HadoopFolder report) throws IOException {
    List<String> names = new ArrayList<>(FileList.entries(report).keySet());
    names.sort(
        Comparator.comparingInt(
            name -> name.equals(FileList.NAME) ? -1 : name.equals(FileList.SUCCESS) ? 1 : 0));
    return names;
  }

  /**
   * Chooses a place for a report that could not be published, where no later run touches it. That
   * is beside the output if possible. In an object store it is always under the output's prefix.
   */
  public HadoopFolder placeForRescue() throws IOException {
    if (rollbackFailed) {
      throw new IOException("parts of it are in " + target + " and parts in " + hidden);
    }
    String suffix = "-" + UUID.randomUUID().toString().substring(0, 8);
    HadoopFolder beside = target.parent().child(output.shortName() + suffix);
    return target.renamesInOneStep() && canCreate(beside)
        ? beside
        : hidden.parent().child(".clocks-audit-report" + suffix);
  }

  private static boolean canCreate(HadoopFolder folder) {
    try {
      folder.create().delete();
      return true;
    } catch (IOException noRights) {
      return false;
    }
  }

  /** Moves the finished report to a place other than the output. */
  public void rescue(HadoopFolder place) throws IOException {
    report().moveTo(place);
  }

  /** Has closing remove the draft, which it otherwise leaves for a later run. */
  public void discard() {
    discarded = true;
  }

  /** Removes a discarded draft and any folders made for it, unless it is now another run's. */
  @Override
  public void close() throws IOException {
    lease.end();
    if (!discarded || rollbackFailed || !lease.isHeld()) {
      lease.close();
      return;
    }
    // The mark of publishing goes last, since it tells a later run that nothing is left to do.
    for (String name : hidden.list().keySet()) {
      if (!name.equals(OutputFolder.PUBLISHING) && !name.equals(Lease.NAME)) {
        hidden.child(name).delete();
      }
    }
    hidden.delete();
    for (HadoopFolder made = hidden.parent();
        !made.path().equals(existingAncestor.path()) && made.list().isEmpty();
        made = made.parent()) {
      made.fileSystem().delete(made.path(), false);
    }
  }
}
