package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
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

  /** Written when publishing begins: what was audited, and then the report's list of files. */
  private static final String PUBLISHING = "publishing";

  private static final String TIME_SPENT = "time-spent";
  private static final String SUBJECTS = "subjects";
  private static final String REPORT = "report-";

  private final Folder target;
  private final boolean overwrite;
  private final Folder hidden;
  private final Lease lease;

  /** The nearest folder above the draft that was there before it. */
  private final Folder existingAncestor;

  private boolean discarded;
  private boolean rollbackFailed;

  private Draft(
      Folder target, boolean overwrite, Folder hidden, Folder existingAncestor, Lease lease) {
    this.target = target;
    this.overwrite = overwrite;
    this.hidden = hidden;
    this.existingAncestor = existingAncestor;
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
      // A run that was killed while it published has left a part of its report in the output, or
      // all.
      boolean halfPublished =
          hidden.child(PUBLISHING).exists() && !target.child(FileList.SUCCESS).exists();
      boolean published = publishedFingerprint(hidden, target).isPresent();
      checkOutput(target, overwrite || halfPublished || published);
      Folder existingAncestor = hidden.parent();
      while (target.renamesInOneStep()
          && !existingAncestor.path().isRoot()
          && !existingAncestor.exists()) {
        existingAncestor = existingAncestor.parent();
      }
      Lease lease = Lease.take(hidden);
      if (lease == null) {
        throw new BadInputException(
            "Another run is writing to %s. Wait for it, or choose another --output."
                .formatted(target));
      }
      return new Draft(target, overwrite || halfPublished, hidden, existingAncestor, lease);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot write a report to %s: %s. Choose another --output."
              .formatted(Text.quote(output), Text.reason(e)),
          e);
    }
  }

  private static Optional<String> publishedFingerprint(Folder hidden, Folder target)
      throws IOException {
    if (!hidden.child(PUBLISHING).exists() || !target.child(FileList.SUCCESS).exists()) {
      return Optional.empty();
    }
    String[] parts = new String(hidden.read(PUBLISHING, Integer.MAX_VALUE), UTF_8).split("\n", 2);
    return parts.length == 2 && parts[1].equals(FileList.text(target))
        ? Optional.of(parts[0])
        : Optional.empty();
  }

  /**
   * Whether an earlier run published the report of the audit with this fingerprint, and was killed
   * before it could say so.
   */
  public boolean hasPublished(String fingerprint) throws IOException {
    return publishedFingerprint(hidden, target).equals(Optional.of(fingerprint));
  }

  public boolean hasBegunPublishing() throws IOException {
    return hidden.child(PUBLISHING).exists();
  }

  /**
   * Refuses an output that may not be replaced. {@link #open} lets a report of this draft's own
   * pass.
   */
  public void checkOutput() throws IOException {
    checkOutput(target, overwrite);
  }

  private static void checkOutput(Folder target, boolean overwrite) throws IOException {
    Optional<String> refusal = refusal(target, overwrite);
    if (refusal.isPresent()) {
      throw new BadInputException(refusal.get());
    }
  }

  /** What an earlier run was auditing, for each solver. Empty if it left no record of that. */
  public List<ResumeKey> resumeKeys() throws IOException {
    return List.of(
        ChecksummedFile.read(hidden, SUBJECTS, ResumeKey[].class).orElse(new ResumeKey[0]));
  }

  /** Removes the work of earlier runs, and starts an empty journal for each of these. */
  public void begin(List<ResumeKey> resumeKeys) throws IOException {
    checkHeld();
    if (publishedFingerprint(hidden, target).isPresent()) {
      hidden.child(PUBLISHING).delete();
    }
    journals().delete();
    hidden.child(TIME_SPENT).delete();
    ChecksummedFile.write(hidden, SUBJECTS, resumeKeys.toArray(ResumeKey[]::new));
    for (ResumeKey resumeKey : resumeKeys) {
      journals().child(resumeKey.id()).create();
    }
  }

  public Journal journal(ResumeKey resumeKey, boolean solutions) {
    return new Journal(journals().child(resumeKey.id()), solutions);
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

  private static Optional<String> refusal(Folder target, boolean overwrite) throws IOException {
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
  Folder journals() {
    return hidden.child("journal");
  }

  /** An empty folder to write the report in. */
  public Folder newReport() throws IOException {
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
  private Folder report() {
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
   *
   * @param fingerprint one line that tells this audit from any other
   */
  public void publish(String fingerprint) throws IOException {
    checkHeld();
    Optional<String> refusal = refusal(target, overwrite);
    if (refusal.isPresent()) {
      throw new IOException("the output changed during the run: " + refusal.get());
    }
    hidden.write(PUBLISHING, fingerprint + "\n" + FileList.text(report()));
    if (target.renamesInOneStep() && !target.exists()) {
      report().moveTo(target);
      return;
    }
    Folder earlier = hidden.child("earlier-" + UUID.randomUUID());
    // In this order, every file in the output is always named in the output's list of files.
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
      rollbackFailed = true;
      for (Map.Entry<Folder, Folder> move : moved) {
        move.getValue().moveTo(move.getKey());
      }
      rollbackFailed = false;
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
   * Puts a finished report that could not be published where no later run touches it, and returns
   * where.
   */
  public Folder rescue() throws IOException {
    if (rollbackFailed) {
      throw new IOException("parts of it are in " + target + " and parts in " + hidden);
    }
    String suffix = "-" + UUID.randomUUID().toString().substring(0, 8);
    try {
      return moveReportTo(
          target.parent().child(Text.head(target.name(), MAX_NAME_LENGTH) + suffix));
    } catch (IOException noRightsBeside) {
      return moveReportTo(hidden.parent().child(".clocks-audit-report" + suffix));
    }
  }

  private Folder moveReportTo(Folder place) throws IOException {
    report().moveTo(place);
    return place;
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
      if (!name.equals(PUBLISHING) && !name.equals(Lease.NAME)) {
        hidden.child(name).delete();
      }
    }
    hidden.delete();
    for (Folder made = hidden.parent();
        !made.path().equals(existingAncestor.path()) && made.list().isEmpty();
        made = made.parent()) {
      made.fileSystem().delete(made.path(), false);
    }
  }
}
