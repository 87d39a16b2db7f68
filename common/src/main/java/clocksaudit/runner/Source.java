package clocksaudit.runner;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.message.Text;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A source file, built. It holds every file that it needs, so it runs on any executor that has its
 * language.
 *
 * @param file the name under which it was built
 * @param main the class to start, or null if that is the file
 * @param command how to run it, with the placeholders of its language
 * @param files what the build made, by name
 */
public record Source(
    UUID id,
    Origin origin,
    Language language,
    Options options,
    String file,
    @Nullable String main,
    String command,
    @Nullable String build,
    Map<String, byte[]> files,
    ProcessHost processHost)
    implements Program {
  private static final int MAX_JAVA_STACK_MIB = 1024;

  /** The user's file, by the name that they gave and by its full path. */
  public record Origin(String label, String path, String sha256, List<String> mentionedFiles)
      implements Serializable {}

  /** How a source is to be built and run. */
  public record Options(int memoryMib, boolean sanitize, boolean sandboxed)
      implements Serializable {}

  @Override
  public String label() {
    return origin.label;
  }

  @Override
  public String sha256() {
    return origin.sha256;
  }

  @Override
  public List<String> mentionedFiles() {
    return origin.mentionedFiles;
  }

  @Override
  public boolean sandboxed() {
    return options.sandboxed;
  }

  @Override
  public boolean canBeHosted() {
    return !language.host().equals("none");
  }

  /** The words that run it from this folder, with a host's words before its own name. */
  List<String> words(String folder, List<String> host) {
    List<String> start = new ArrayList<>(host);
    start.add(requireNonNullElse(main, folder + "/" + file));
    return Language.words(
        command,
        Map.of(
            "folder", List.of(folder),
            "source", List.of(file),
            "main", start,
            "memory", List.of(Integer.toString(options.memoryMib)),
            "stack", List.of(Integer.toString(Math.min(options.memoryMib, MAX_JAVA_STACK_MIB)))));
  }

  @Override
  public String byHand(String before, String after) {
    String copy = Text.command(List.of("cp", origin.path, file));
    String made = build == null || build.isEmpty() ? "" : build + " && ";
    return "(cd \"$(mktemp -d)\" && %s && %s%s && %s%s%s)"
        .formatted(
            copy,
            made,
            SourceWorkspace.raiseStack(options),
            before,
            Text.command(words(".", List.of())),
            after);
  }

  @Override
  public Workspace install(Path scratch, boolean hosted) throws IOException, InterruptedException {
    return new SourceWorkspace(this, scratch, hosted);
  }
}
