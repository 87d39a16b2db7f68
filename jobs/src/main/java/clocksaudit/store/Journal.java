package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.audit.Receipt;
import clocksaudit.audit.Work;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One audit's work so far: the rows that executors wrote, the mismatches that they saw, and entries
 * in which the driver records whose rows count.
 *
 * @param solutions whether every answer is stored
 */
public record Journal(Folder folder, boolean solutions) implements Serializable {
  private static final String SUBJECT = "subject";
  private static final String COLD = "cold";

  /** What was being audited, by the names that a refusal uses. Empty if nothing was. */
  public Map<String, String> subject() throws IOException {
    Map<String, String> subject = new LinkedHashMap<>();
    Optional<String[]> stored = Sealed.read(folder, SUBJECT, String[].class);
    for (int i = 0; stored.isPresent() && i < stored.get().length; i += 2) {
      subject.put(stored.get()[i], stored.get()[i + 1]);
    }
    return subject;
  }

  /** Empties the journal for this audit. */
  public void begin(Map<String, String> subject) throws IOException {
    folder.delete();
    Sealed.write(
        folder,
        SUBJECT,
        subject.entrySet().stream()
            .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
            .toArray(String[]::new));
  }

  /** Forgets all that a host answered, and records that hosts are not to be used again. */
  public void restartCold() throws IOException {
    for (Folder part : List.of(entries(), seen(), rows())) {
      part.delete();
    }
    folder.write(COLD, "");
  }

  public boolean isCold() throws IOException {
    return folder.child(COLD).exists();
  }

  private Folder entries() {
    return folder.child("entries");
  }

  private Folder rows() {
    return folder.child("rows");
  }

  Folder seen() {
    return folder.child("seen");
  }

  Folder file(Table<?> table, String attempt) {
    return rows().child(table + "-" + attempt + ".parquet");
  }

  void checkVisible() throws IOException {
    if (!folder.exists()) {
      throw notShared();
    }
  }

  private static UnfinishedException notShared() {
    return new UnfinishedException(
        "The executors and the driver do not see the same --output. Use shared storage, such as HDFS, an object store or a mount that every machine has.");
  }

  /** Makes the folders that executors write in, so that they are the driver's to empty. */
  public void prepareForProbes() throws IOException {
    seen().create();
    rows().create();
  }

  /**
   * On an executor: writes a file as a slice would, and returns its name for {@link #checkProbe}.
   */
  public String probe() throws IOException {
    checkVisible();
    String name = "probe-" + UUID.randomUUID();
    try {
      seen().child(name).write(name, name);
    } catch (IOException e) {
      throw noRights("The executors cannot write to", e);
    }
    return name;
  }

  /** On the driver: reads and removes what an executor wrote. */
  public void checkProbe(String name) {
    try {
      if (!name.equals(new String(seen().child(name).read(name, name.length()), UTF_8))) {
        throw new IOException("a file cannot be read");
      }
      seen().child(name).delete();
      if (seen().child(name).exists()) {
        throw new IOException("a folder cannot be removed");
      }
    } catch (IOException e) {
      throw noRights("The driver cannot use what the executors write to", e);
    }
  }

  private static UnfinishedException noRights(String who, IOException cause) {
    return new UnfinishedException(
        "%s --output (%s). If they run as different users, give both a group and umask 002, or use storage such as HDFS."
            .formatted(who, Text.reason(cause)),
        cause);
  }

  /** Records that these slices count. */
  public void save(Work work) throws IOException {
    Sealed.write(entries(), UUID.randomUUID().toString(), work);
    for (Receipt receipt : work.receipts()) {
      if (receipt.mismatches() > 0) {
        seen().child(receipt.attempt()).delete();
      }
    }
  }

  /** Whether there is anything for a later run to go on from. */
  public boolean hasWork() throws IOException {
    return !entries().list().isEmpty();
  }

  /**
   * Hands over each entry that is whole, with all its rows, and that the taker wants. The others
   * go.
   */
  public void load(Predicate<Work> taker) throws IOException {
    for (String name : entries().list().keySet()) {
      Optional<Work> work = Sealed.read(entries(), name, Work.class);
      if (work.isEmpty()
          || !work.get().receipts().stream().allMatch(this::isWhole)
          || !taker.test(work.get())) {
        entries().child(name).delete();
      }
    }
  }

  private boolean isWhole(Receipt receipt) {
    try {
      for (Table<?> table : tables()) {
        long[] rows = {0};
        if (rowsOf(table, receipt) > 0) {
          table.forEachIn(file(table, receipt.attempt()), row -> rows[0]++);
        }
        if (rows[0] != rowsOf(table, receipt)) {
          return false;
        }
      }
      return true;
    } catch (IOException | RuntimeException torn) {
      // Parquet reports a broken file by many sorts of exception.
      return false;
    }
  }

  private List<Table<?>> tables() {
    return solutions ? List.of(Attempt.MISMATCHES, Attempt.SOLUTIONS) : List.of(Attempt.MISMATCHES);
  }

  private static long rowsOf(Table<?> table, Receipt receipt) {
    return table.equals(Attempt.MISMATCHES) ? receipt.mismatches() : receipt.judged().size();
  }

  /** The mismatches that were seen by attempts other than these, in order of position. */
  public List<Attempt.Sighting> sightings(Set<String> exceptAttempts) throws IOException {
    SortedMap<Long, Attempt.Sighting> sightings = new TreeMap<>();
    for (String attempt : seen().list().keySet()) {
      Folder files = seen().child(attempt);
      for (String name :
          exceptAttempts.contains(attempt) ? Set.<String>of() : files.list().keySet()) {
        Sealed.read(files, name, Attempt.Sighting.class)
            .ifPresent(sighting -> sightings.putIfAbsent(sighting.failure().position(), sighting));
      }
    }
    return List.copyOf(sightings.values());
  }

  /** The states among the mismatches of some receipts, ascending. */
  public long[] failedStates(List<Receipt> receipts) throws IOException {
    LongStream.Builder states = LongStream.builder();
    for (Receipt receipt : receipts) {
      if (receipt.mismatches() > 0) {
        Attempt.MISMATCHES.forEachIn(
            file(Attempt.MISMATCHES, receipt.attempt()), row -> states.add(row.state()));
      }
    }
    return states.build().sorted().toArray();
  }

  /** Moves the rows of these receipts into a report's tables, once it has counted them. */
  public void moveRows(List<Receipt> receipts, Folder report) throws IOException {
    for (Table<?> table : tables()) {
      List<Receipt> parts =
          receipts.stream().filter(receipt -> rowsOf(table, receipt) > 0).toList();
      if (parts.isEmpty()) {
        table.write(report, List.of());
      }
      Folder target = table.in(report).create();
      try {
        // In an object store each move is a copy, and mostly waiting.
        IntStream.range(0, parts.size())
            .parallel()
            .forEach(part -> move(table, parts.get(part), target.child(Table.part(part))));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
  }

  private void move(Table<?> table, Receipt receipt, Folder to) {
    try {
      Folder file = file(table, receipt.attempt());
      long stored = file.exists() ? Table.rowsIn(file) : 0;
      if (stored != rowsOf(table, receipt)) {
        throw new IOException(
            "a part of the %s table holds %s where %s were counted"
                .formatted(table, Text.count(stored, "row"), Text.count(rowsOf(table, receipt))));
      }
      file.moveTo(to);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
