package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that decides an audit's verdict. Two audits are the same if their keys are equal. A draft and
 * a report each hold their audit's key, in a text file that any build of the tool can read.
 *
 * @param hashes the hash of each part, under the name by which a user knows it
 */
public record AuditKey(SortedMap<String, String> hashes) {
  static final String FILE = "_INPUTS";
  private static final int MAX_BYTES = 64 << 20;
  private static final Pattern LINE = Pattern.compile("([0-9a-f]{64}) ([^\n]+)\n");

  public static AuditKey of(Map<String, String> parts) {
    SortedMap<String, String> hashes = new TreeMap<>();
    parts.forEach((name, value) -> hashes.put(Text.printable(name), Sha256.of(value)));
    return new AuditKey(hashes);
  }

  /** Empty if the folder holds no key. */
  static Optional<AuditKey> readFrom(HadoopFolder folder) throws IOException {
    SortedMap<String, String> hashes = new TreeMap<>();
    LINE.matcher(new String(folder.read(FILE, MAX_BYTES), UTF_8))
        .results()
        .forEach(line -> hashes.put(line.group(2), line.group(1)));
    return hashes.isEmpty() ? Optional.empty() : Optional.of(new AuditKey(hashes));
  }

  /** The file is renamed into place, so a kill never leaves a part of it. */
  public void writeTo(HadoopFolder folder) throws IOException {
    String unfinished = FILE + ".new";
    folder.write(unfinished, text());
    folder.child(FILE).delete();
    folder.child(unfinished).moveTo(folder.child(FILE));
  }

  private String text() {
    return hashes.entrySet().stream()
        .map(part -> part.getValue() + " " + part.getKey() + "\n")
        .collect(joining());
  }

  public AuditKey without(String part) {
    SortedMap<String, String> others = new TreeMap<>(hashes);
    others.remove(part);
    return new AuditKey(others);
  }

  /** Tells this key from any other. */
  String id() {
    return UUID.nameUUIDFromBytes(text().getBytes(UTF_8)).toString();
  }

  /** The names of the parts in which the two differ. */
  public List<String> differences(AuditKey other) {
    return Stream.concat(hashes.keySet().stream(), other.hashes.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(hashes.get(name), other.hashes.get(name)))
        .toList();
  }
}
