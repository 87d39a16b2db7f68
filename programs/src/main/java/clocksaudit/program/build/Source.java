package clocksaudit.program.build;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.program.Program;
import clocksaudit.program.language.Language;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.Workspace;
import clocksaudit.tally.Footprint;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program in source form, built. With its archive, it runs on any executor that has its language.
 *
 * @param file the name under which it was built
 * @param main the class to start, or null if that is the file
 * @param warmRefusal why the warm host of its language must not run it, or null if nothing bars
 *     that
 * @param archive the path of the {@link Archive} that holds the source and what the build made
 */
public record Source(
    UUID id,
    Origin origin,
    Language language,
    Options options,
    String file,
    @Nullable String main,
    String build,
    List<String> buildHints,
    @Nullable String warmRefusal,
    String archive,
    ColdHost coldHost)
    implements Program {
  private static final int MAX_JAVA_STACK_MIB = 1024;

  /** A JVM gives its own threads stacks of that size too. OpenJDK 17 has nine such threads. */
  private static final int JAVA_STACKS = 12;

  /** For a JVM's classes, its compiled code and the C library's arenas. */
  private static final int JAVA_RESERVED_MIB = 3072;

  /** A core's warm host and its new process, and the idle warm host of an earlier program. */
  private static final int JVMS_PER_CORE = 3;

  /** AddressSanitizer reserves about 20 TiB for its shadow memory. */
  private static final long SANITIZER_RESERVED_MIB = 20 << 20;

  /**
   * The user's files.
   *
   * @param ownNames the author's name for each file that is built under another
   */
  public record Origin(
      String label, String sha256, List<String> mentionedFiles, Map<String, String> ownNames)
      implements Serializable {
    /** A compiler's or a run's messages, with the author's names for the files. */
    public String withOwnNames(String messages) {
      String renamed = messages.replace(BuildFiles.FOLDER, "");
      for (Map.Entry<String, String> name : ownNames.entrySet()) {
        renamed =
            renamed.replaceAll(
                "(?<!\\w)" + Pattern.quote(name.getKey()) + "(?!\\w)",
                Matcher.quoteReplacement(name.getValue()));
      }
      return renamed;
    }
  }

  /** How a source is to be built and run. */
  public record Options(int memoryMib, boolean sanitize, boolean sandboxed)
      implements Serializable {
    /** A sanitizer keeps freed blocks aside, beside its shadow of all memory. */
    private static final int SANITIZER_MIB = 512;

    /** A JVM or a sanitized build may use twice the limit, plus its overhead. */
    long processMib(Language language) {
      long overhead = sanitize ? SANITIZER_MIB : language.overheadMib();
      return overhead == 0 ? memoryMib : 2L * memoryMib + overhead;
    }
  }

  @Override
  public String label() {
    return origin.label;
  }

  @Override
  public String sha256() {
    return origin.sha256;
  }

  /** The language's settings count, since a user can edit them. */
  @Override
  public String identity() {
    return List.of(label(), sha256(), file, build, language, options).toString();
  }

  @Override
  public List<String> mentionedFiles() {
    return origin.mentionedFiles;
  }

  @Override
  public Footprint footprint() {
    long resident = options.processMib(language);
    if (options.sanitize) {
      return new Footprint(resident, SANITIZER_RESERVED_MIB);
    }
    long ofOneJvm = options.memoryMib + JAVA_STACKS * javaStackMib() + JAVA_RESERVED_MIB;
    return new Footprint(resident, language.isJava() ? JVMS_PER_CORE * ofOneJvm : resident);
  }

  private long javaStackMib() {
    return Math.min(options.memoryMib, MAX_JAVA_STACK_MIB);
  }

  @Override
  public boolean sandboxed() {
    return options.sandboxed;
  }

  /** Whether a host can run it without starting a new process. */
  public boolean hasWarmHost() {
    return language.warmHost() != Language.WarmHost.NONE && warmRefusal == null;
  }

  @Override
  public List<String> hints(String printed, boolean mayBeUndefinedBehaviour) {
    return Stream.concat(
            buildHints.stream().filter(hint -> mayBeUndefinedBehaviour),
            language.hintsFor(printed).stream())
        .distinct()
        .toList();
  }

  /** Whether --sanitize would look for errors that this build does not. */
  public boolean couldBeSanitized() {
    return !options.sanitize && !language.sanitize().isEmpty();
  }

  public Source withLabel(String label) {
    Origin renamed = new Origin(label, origin.sha256, origin.mentionedFiles, origin.ownNames);
    return new Source(
        id,
        renamed,
        language,
        options,
        file,
        main,
        build,
        buildHints,
        warmRefusal,
        archive,
        coldHost);
  }

  /** The same source, on a machine that has its archive at this path. */
  public Source withArchive(String path) {
    return new Source(
        id, origin, language, options, file, main, build, buildHints, warmRefusal, path, coldHost);
  }

  /** The command that runs it from this folder, with a host's arguments before its own name. */
  public List<String> command(String folder, List<String> host) {
    List<String> start = new ArrayList<>(host);
    start.add(requireNonNullElse(main, folder + "/" + file));
    return Language.args(
        language.run(),
        Map.of(
            "folder", List.of(folder),
            "source", List.of(file),
            "main", start,
            "memory", List.of(Integer.toString(options.memoryMib)),
            "stack", List.of(Long.toString(javaStackMib()))));
  }

  @Override
  public Workspace install(Path scratch, boolean warm) throws IOException, InterruptedException {
    return new SourceWorkspace(this, scratch, warm);
  }
}
