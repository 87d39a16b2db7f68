package clocksaudit.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import clocksaudit.program.Program;
import clocksaudit.program.language.Language;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A program's files as the compiler gets them, each read once. */
final class BuildFiles {
  private static final int MAX_SOURCE_BYTES = 16 << 20;
  private static final int MAX_NAME_BYTES = 200;

  /** By their paths in the build, with the entry point first. */
  private final Map<String, byte[]> texts = new LinkedHashMap<>();

  /** The author's name for each file that is built under another. */
  private final Map<String, String> ownNames = new TreeMap<>();

  private final SortedMap<String, String> hashes = new TreeMap<>();
  private final List<String> helperArgs;

  BuildFiles(Project project, Language language) throws IOException, Builder.NotCompiled {
    helperArgs = new ArrayList<>(project.buildArgs());
    int bytesLeft = MAX_SOURCE_BYTES;
    for (SourceFile file : project.files()) {
      byte[] saved;
      try (InputStream in = Files.newInputStream(file.content())) {
        saved = in.readNBytes(bytesLeft + 1);
      }
      bytesLeft -= saved.length;
      if (bytesLeft < 0) {
        throw new Builder.NotCompiled("it is larger than the limit of 16 MiB", "");
      }
      String own = project.pathOf(file);
      byte[] text = withoutEditorMarks(saved);
      String folder = own.substring(0, own.length() - file.name().length());
      String path = folder + name(project, file, text, language);
      if (Stream.of(path.split("/"))
              .anyMatch(part -> part.getBytes(UTF_8).length > MAX_NAME_BYTES || part.contains("\0"))
          || texts.put(path, text) != null) {
        throw new Builder.NotCompiled(
            "%s has the same public class as another file, or a name that is too long"
                .formatted(Text.quote(own)),
            "");
      }
      hashes.put(own, Sha256.of(saved));
      if (!path.equals(own)) {
        ownNames.put(path.substring(folder.length()), file.name());
        Collections.replaceAll(helperArgs, "./" + own, "./" + path);
      }
    }
    if (new String(entryText(), ISO_8859_1).isBlank()) {
      throw new Builder.NotCompiled("it is empty. Save it in your editor first", "");
    }
  }

  /** A lone file gets a neutral name, since one such as random.py would hide a standard module. */
  private static String name(Project project, SourceFile file, byte[] text, Language language) {
    boolean alone = project.files().size() == 1;
    if (language.warmHost() == Language.WarmHost.JAVA) {
      return JavaNames.publicType(text)
          .map(type -> type + ".java")
          .orElse(alone ? "Main.java" : file.name().replaceFirst("(?i)java$", "java"));
    }
    // A compiler goes by the extension, and takes .C for C++.
    String extension = language.suffixes().get(0);
    return alone
        ? "solution" + extension
        : file.equals(project.entryPoint())
            ? file.name().replaceFirst("\\.[^.]*$", extension)
            : file.name();
  }

  /** Drops a byte-order mark, and the Ctrl-Z with which DOS ended a file. */
  private static byte[] withoutEditorMarks(byte[] saved) throws Builder.NotCompiled {
    String text = new String(saved, ISO_8859_1).replaceAll("^\u00ef\u00bb\u00bf|\\x1a$", "");
    if (text.indexOf('\0') >= 0) {
      throw new Builder.NotCompiled("it is not plain text. If it is UTF-16, save it as UTF-8", "");
    }
    return text.getBytes(ISO_8859_1);
  }

  /** The entry point's path, which cannot be read as an option. */
  String entryPath() {
    return (texts.size() > 1 ? "./" : "") + texts.keySet().iterator().next();
  }

  byte[] entryText() {
    return texts.values().iterator().next();
  }

  List<String> helperArgs() {
    return helperArgs;
  }

  Source.Origin origin(String label) {
    String sha256 =
        hashes.size() == 1 ? hashes.values().iterator().next() : Sha256.of(hashes.toString());
    List<String> mentioned =
        texts.values().stream()
            .flatMap(text -> Program.fileNamesIn(text).stream())
            .distinct()
            .toList();
    return new Source.Origin(label, sha256, mentioned, ownNames);
  }

  /** For a folder in which nothing has run yet. */
  void writeTo(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> text : texts.entrySet()) {
      Path file = folder.resolve(text.getKey());
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, text.getValue(), StandardOpenOption.CREATE_NEW);
    }
  }
}
