package clocksaudit.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.Workspace;
import clocksaudit.tally.Footprint;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A program to audit, in a form that can travel to executors. */
public interface Program extends Serializable {
  /** The first half of the id of every program that this process describes. */
  long THIS_JVM = UUID.randomUUID().getLeastSignificantBits();

  static UUID newId() {
    return new UUID(THIS_JVM, UUID.randomUUID().getLeastSignificantBits());
  }

  /** Tells this program from every other. */
  UUID id();

  /** Whether this is the process that built or hashed it, as in local mode. */
  default boolean wasMadeInThisJvm() {
    return id().getMostSignificantBits() == THIS_JVM;
  }

  /** What the report calls it. */
  String label();

  /** The hash of its files, or null if this machine does not have them or they are too many. */
  @Nullable String sha256();

  /** All about it that bears on a verdict, apart from the user's options. */
  default String identity() {
    return label() + " " + sha256();
  }

  /** The file names in its text, any of which may be what it reads or writes. */
  List<String> mentionedFiles();

  /** The command that built it, or null if it came ready to run. */
  @Nullable String build();

  /**
   * Likely causes of trouble, from what a run that failed has printed.
   *
   * @param mayBeUndefinedBehaviour whether it hung or died of a bad access or instruction, which a
   *     compiler's warning may explain
   */
  default List<String> hints(String printed, boolean mayBeUndefinedBehaviour) {
    return List.of();
  }

  /** Null if it has no memory limit. */
  @Nullable Footprint footprint();

  boolean sandboxed();

  /** Lays out one copy of the program in an empty scratch folder. */
  Workspace install(Path scratch, boolean warm) throws IOException, InterruptedException;

  default ProcessRunner newRunner(boolean warm) throws IOException {
    return new ProcessRunner(label(), scratch -> install(scratch, warm), warm);
  }

  /** The names of contest files that some bytes hold. */
  static List<String> fileNamesIn(byte[] bytes) {
    return Pattern.compile("(?<![\\w.-])\\w[\\w-]{0,40}\\.(?i:in|out|inp|txt|dat|ans|sol|res)\\b")
        .matcher(new String(bytes, ISO_8859_1))
        .results()
        .map(MatchResult::group)
        .distinct()
        .limit(20)
        .toList();
  }
}
