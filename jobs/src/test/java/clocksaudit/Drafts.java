package clocksaudit;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Looks into the hidden folder of an unfinished audit. */
public final class Drafts {
  private Drafts() {}

  /** The files of saved results, of all solvers. */
  public static List<Path> entries(Path output) {
    File journals =
        output.resolveSibling(".clocks-audit-draft-" + output.getFileName() + "/journal").toFile();
    return list(journals)
        .flatMap(journal -> list(new File(journal, "entries")))
        .map(File::toPath)
        .toList();
  }

  private static Stream<File> list(File folder) {
    return Stream.of(requireNonNullElse(folder.listFiles(), new File[0]));
  }
}
