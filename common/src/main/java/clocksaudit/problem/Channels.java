package clocksaudit.problem;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a program reads and writes.
 *
 * @param reads the name of its input file, or null for stdin
 * @param writes the name of its answer file, or null for stdout
 */
public record Channels(@Nullable String reads, @Nullable String writes) implements Serializable {
  public static final Channels STANDARD = new Channels(null, null);

  /** Whether the name stays within a folder. */
  public static boolean isBareName(String name) {
    return name.matches("[^/\\\\\\p{Cntrl}]{1,255}") && !name.matches("\\.\\.?");
  }

  /** Some file systems ignore letter case. */
  public boolean shareAFile() {
    return reads != null && reads.equalsIgnoreCase(writes);
  }
}
