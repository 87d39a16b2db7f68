package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * All that must be the same for one run to go on with another's work on a solver.
 *
 * @param settings by the names that the user knows
 */
public record ResumeKey(SortedMap<String, String> settings) implements Serializable {
  /** Tells this key from any other. */
  public String id() {
    return UUID.nameUUIDFromBytes(settings.toString().getBytes(UTF_8)).toString();
  }

  /** The names of the settings in which the two differ. */
  public List<String> differences(ResumeKey other) {
    return Stream.concat(settings.keySet().stream(), other.settings.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(settings.get(name), other.settings.get(name)))
        .toList();
  }
}
