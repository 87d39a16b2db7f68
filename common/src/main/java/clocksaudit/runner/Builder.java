package clocksaudit.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.message.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a source file as a judge would, under limits and, if it is to run in one, in the sandbox.
 */
public final class Builder {
  private static final int MAX_SOURCE_BYTES = 16 << 20;
  private static final int MAX_BUILT_BYTES = 64 << 20;
  private static final int MAX_WORDS_LENGTH = 3000;
  private static final String IN_FOLDER = "{folder}/";
  private static final int MEMORY_MIB = 2048;
  private static final int MAX_OUTPUT_BYTES = 16 << 20;

  private final Language language;
  private final Source.Options options;
  private final Duration timeLimit;

  /** The source cannot be built, which is its author's to mend. */
  public static final class NotCompiled extends Exception {
    private final String words;

    NotCompiled(String why, String words) {
      super(why);
      this.words = words;
    }

    /** What the compiler said. */
    public String words() {
      return words;
    }
  }

  /** The time limit is for each try. */
  public Builder(Language language, Source.Options options, Duration timeLimit) {
    this.language = language;
    this.options = options;
    this.timeLimit = timeLimit;
  }

  /** Reads the file once, so that no later change to it has any part in the audit. */
  public Source build(Path path, String label)
      throws IOException, InterruptedException, NotCompiled {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(path)) {
      bytes = in.readNBytes(MAX_SOURCE_BYTES + 1);
    }
    if (bytes.length > MAX_SOURCE_BYTES) {
      throw new NotCompiled("it is larger than the limit of 16 MiB", "");
    }
    Source.Origin origin =
        new Source.Origin(
            label,
            path.toAbsolutePath().toString(),
            CommandFiles.sha256(new ByteArrayInputStream(bytes)),
            Program.fileNamesIn(bytes));
    String text = readable(bytes);
    boolean java = language.host().equals("java");
    String file = java ? JavaNames.file(text) : "solution." + language.extensions().get(0);
    Map<String, byte[]> files = new TreeMap<>(Map.of(file, text.getBytes(ISO_8859_1)));
    String build = language.build().isBlank() ? "" : firstThatWorks(origin, file, files);
    String main = java ? JavaNames.main(files, file) : null;
    String first = Language.split(language.run()).get(0);
    if (first.startsWith(IN_FOLDER)
        && !files.containsKey(first.substring(IN_FOLDER.length()).replace("{source}", file))) {
      throw new NotCompiled("it compiles, but not to a program", "");
    }
    return new Source(
        Program.newId(),
        origin,
        language,
        options,
        file,
        main,
        language.run(),
        build,
        files,
        ProcessHost.build());
  }

  /**
   * The bytes as Latin-1, less a byte-order mark, the Ctrl-Z with which DOS ended a file, and
   * anything that the language's tools cannot read.
   */
  private String readable(byte[] bytes) throws NotCompiled {
    String text = new String(bytes, ISO_8859_1).replaceAll("^\u00ef\u00bb\u00bf|\\x1a$", "");
    if (text.indexOf('\0') >= 0) {
      throw new NotCompiled("it is not plain text. If it is UTF-16, save it as UTF-8", "");
    }
    // Text in another encoding is nearly always a comment.
    return language.onlyUtf8() && new String(bytes, UTF_8).indexOf('\uFFFD') >= 0
        ? text.replaceAll("[^\\p{ASCII}]", "?")
        : text;
  }

  /** Adds what the build made to the files, and returns its command. */
  private String firstThatWorks(Source.Origin origin, String file, Map<String, byte[]> files)
      throws IOException, InterruptedException, NotCompiled {
    String firstWords = null;
    for (String flags : options.sanitize() ? List.of(language.sanitize()) : language.flags()) {
      for (String settings : language.settings()) {
        String command = language.build().replace("{flags}", flags).replace("{settings}", settings);
        Source compiler =
            new Source(
                Program.newId(),
                origin,
                language,
                new Source.Options(MEMORY_MIB, false, options.sandboxed()),
                file,
                null,
                command,
                null,
                Map.of(),
                ProcessHost.build());
        String words = compile(compiler, files);
        if (words == null) {
          return Text.command(compiler.words(".", List.of()));
        }
        firstWords = requireNonNullElse(firstWords, words);
      }
    }
    String name = Matcher.quoteReplacement(String.valueOf(Path.of(origin.path()).getFileName()));
    throw new NotCompiled(
        "it does not compile", requireNonNull(firstWords).replaceAll(Pattern.quote(file), name));
  }

  /** Null if it works, and otherwise what the compiler said. */
  private @Nullable String compile(Source compiler, Map<String, byte[]> files)
      throws IOException, InterruptedException, NotCompiled {
    try (Runner runner = new Runner(compiler, false)) {
      StringBuilder output = new StringBuilder();
      Run run =
          runner.run(
              new Runner.Request(
                  requireNonNull(files.get(compiler.file())),
                  compiler.file(),
                  null,
                  MAX_OUTPUT_BYTES),
              (lines, nanos) -> {
                output.append(lines);
                return nanos < timeLimit.toNanos();
              });
      switch (run.ending()) {
        case STOPPED ->
            throw new NotCompiled(
                "building it takes more than " + Text.duration(timeLimit.toMillis()), "");
        case OUT_OF_MEMORY ->
            throw new NotCompiled("building it takes more than " + MEMORY_MIB + " MiB", "");
        case WELL -> {
          collect(
              runner
                  .folder()
                  .orElseThrow(() -> new IOException("The compiler left a process running")),
              files);
          return null;
        }
        default -> {
          String words = output + run.output() + run.messages().replaceFirst("^stderr: ", "");
          return Text.head(words.strip(), MAX_WORDS_LENGTH);
        }
      }
    }
  }

  private static void collect(Path folder, Map<String, byte[]> files)
      throws IOException, NotCompiled {
    long room = MAX_BUILT_BYTES;
    try (Stream<Path> made = Files.walk(folder)) {
      for (Path file : made.toList()) {
        byte[] bytes = Scratch.read(file, MAX_BUILT_BYTES + 1);
        if (bytes != null) {
          room -= bytes.length;
          if (room < 0) {
            throw new NotCompiled("what it builds is larger than the limit of 64 MiB", "");
          }
          files.put(folder.relativize(file).toString(), bytes);
        }
      }
    }
  }
}
