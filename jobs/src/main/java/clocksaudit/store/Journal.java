package clocksaudit.store;

import clocksaudit.progress.Progress;
import clocksaudit.puzzle.Answer;
import clocksaudit.scratch.TempFolder;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * One solver's work so far. A result in it stays until the report has been published. Its folder is
 * named after the audit's key, so the tasks of another audit can never write to it.
 *
 * <pre>
 * files/      from the driver: the solver's jars or build, for executors on other machines
 * entries/    from the driver: the results of finished slices
 * rows/       from executors: each attempt's Parquet files
 * evidence/   from executors: each attempt's first mismatches, written at once
 * required/   from executors: the positions that must be judged before the solver can pass
 * withdrawn/  from executors: a file for each attempt that withdrew the provisional results
 * </pre>
 *
 * @param solutions whether every answer is stored
 */
public record Journal(HadoopFolder folder, boolean solutions) implements Serializable {

  /** A mismatch that some attempt saw. */
  public record Evidence(PlacedMismatch failure, Answer answer) implements Serializable {}

  /** Makes its folder, unless that is there. Tasks write only to a journal that has been made. */
  public void create() throws IOException {
    folder.create();
  }

  private HadoopFolder entries() {
    return folder.child("entries");
  }

  private HadoopFolder evidence() {
    return folder.child("evidence");
  }

  private HadoopFolder required() {
    return folder.child("required");
  }

  private HadoopFolder withdrawn() {
    return folder.child("withdrawn");
  }

  HadoopFolder file(Table<?> table, String attempt) {
    return folder.child("rows").child(table + "-" + attempt + ".parquet");
  }

  private HadoopFolder files() {
    return folder.child("files");
  }

  /** Stores the solver's files under their names, in place of any earlier run's. */
  public void putFiles(List<Path> paths) throws IOException {
    files().delete();
    for (Path path : paths) {
      files().child(String.valueOf(path.getFileName())).upload(path);
    }
  }

  /** Copies the file that the driver had at this path to a temporary file. */
  public Path fetchFile(Path original) throws IOException {
    String name = String.valueOf(original.getFileName());
    Path copy = TempFolder.newFile("-" + name);
    files().child(name).download(copy);
    return copy;
  }

  /** A task that outlives its job must not make the journal's folders anew. */
  void checkVisible() throws IOException {
    if (!folder.exists()) {
      throw StorageCheck.notShared();
    }
  }

  /** Whether there is anything for a later run to go on from. */
  boolean hasWork() throws IOException {
    return !(entries().list().isEmpty()
        && evidence().list().isEmpty()
        && required().list().isEmpty());
  }

  void addEvidence(String attempt, String name, Evidence mismatch) throws IOException {
    checkVisible();
    ChecksummedFile.write(evidence().child(attempt), name, mismatch);
  }

  void removeEvidence(String attempt) throws IOException {
    evidence().child(attempt).delete();
  }

  /** The mismatches that were seen by attempts other than these, in order of position. */
  public List<Evidence> evidenceExcept(Set<String> attempts) throws IOException {
    SortedMap<Long, Evidence> found = new TreeMap<>();
    for (String attempt : evidence().list().keySet()) {
      HadoopFolder files = evidence().child(attempt);
      for (String name : attempts.contains(attempt) ? Set.<String>of() : files.list().keySet()) {
        ChecksummedFile.read(files, name, Evidence.class)
            .ifPresent(
                seen ->
                    found.merge(
                        seen.failure().position(),
                        seen,
                        (first, other) -> first.failure().isLocated() ? first : other));
      }
    }
    return List.copyOf(found.values());
  }

  void addRequiredPosition(long position) throws IOException {
    checkVisible();
    required().write(position + "_" + UUID.randomUUID(), "");
  }

  /** The positions that must be judged before the solver can pass, even those that have been. */
  public long[] requiredPositions() throws IOException {
    return required().list().keySet().stream()
        .filter(name -> name.matches("\\d+_.*"))
        .mapToLong(name -> Long.parseLong(name.substring(0, name.indexOf('_'))))
        .toArray();
  }

  void withdrawProvisionalResults(String attempt) throws IOException {
    checkVisible();
    withdrawn().write(attempt, "");
  }

  public boolean areProvisionalResultsWithdrawn() throws IOException {
    return !withdrawn().list().isEmpty();
  }

  /** Records that these slices count. */
  public void save(List<TaskResult> results) throws IOException {
    ChecksummedFile.write(
        entries(), UUID.randomUUID().toString(), results.toArray(TaskResult[]::new));
  }

  /** Hands over each saved result, unless it or its rows were only partly written. */
  public void load(Consumer<TaskResult> taker) throws IOException {
    for (String name : entries().list().keySet()) {
      for (TaskResult result :
          ChecksummedFile.read(entries(), name, TaskResult[].class).orElse(new TaskResult[0])) {
        if (hasAllRows(result.attempt())) {
          taker.accept(result);
        }
      }
    }
  }

  private boolean hasAllRows(Attempt attempt) throws IOException {
    for (Table<?> table : tables()) {
      long rows = rowsOf(table, attempt);
      if (rows > 0 && table.readableRows(file(table, attempt.name())) != rows) {
        return false;
      }
    }
    return true;
  }

  private List<Table<?>> tables() {
    return solutions
        ? List.of(AttemptWriter.MISMATCHES, AttemptWriter.SOLUTIONS)
        : List.of(AttemptWriter.MISMATCHES);
  }

  private static long rowsOf(Table<?> table, Attempt attempt) {
    return table.equals(AttemptWriter.MISMATCHES) ? attempt.mismatches() : attempt.judged().size();
  }

  /** Hands over the state of each mismatch of these slices. */
  public void forEachFailedState(Collection<Attempt> attempts, LongConsumer action)
      throws IOException {
    for (Attempt attempt : attempts) {
      if (attempt.mismatches() > 0) {
        Table.forEachNumber(file(AttemptWriter.MISMATCHES, attempt.name()), "state", action);
      }
    }
  }

  /** How many rows these slices have, in all tables. */
  public long rows(List<Attempt> attempts) {
    return tables().stream()
        .flatMapToLong(table -> attempts.stream().mapToLong(attempt -> rowsOf(table, attempt)))
        .sum();
  }

  /** The size of an attempt's Parquet files. */
  public long bytes(Attempt attempt) throws IOException {
    long bytes = 0;
    for (Table<?> table : tables()) {
      bytes += rowsOf(table, attempt) > 0 ? file(table, attempt.name()).size() : 0;
    }
    return bytes;
  }

  /** Copies the rows of these slices into a report's tables, once it has counted them. */
  public void copyRows(List<Attempt> attempts, HadoopFolder report, Progress progress)
      throws IOException {
    for (Table<?> table : tables()) {
      List<Attempt> parts =
          attempts.stream().filter(attempt -> rowsOf(table, attempt) > 0).toList();
      if (parts.isEmpty()) {
        table.write(report, List.of());
      }
      HadoopFolder target = table.in(report).create();
      try {
        // On remote storage a copy is mostly waiting.
        IntStream.range(0, parts.size())
            .parallel()
            .forEach(
                part -> {
                  copy(table, parts.get(part), target.child(Table.part(part)));
                  progress.advance(rowsOf(table, parts.get(part)));
                });
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
  }

  private void copy(Table<?> table, Attempt attempt, HadoopFolder to) {
    try {
      HadoopFolder file = file(table, attempt.name());
      long stored = file.exists() ? Table.rowsIn(file) : 0;
      if (stored != rowsOf(table, attempt)) {
        throw new IOException(
            "a part of the %s table holds %s where %s were counted"
                .formatted(table, Text.count(stored, "row"), Text.count(rowsOf(table, attempt))));
      }
      file.copyTo(to);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
