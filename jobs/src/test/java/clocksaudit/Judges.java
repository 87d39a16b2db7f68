package clocksaudit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sources made from the test solution to the bundled problems. */
public final class Judges {
  private Judges() {}

  /** Writes a solution that is wrong on the states that meet a condition in C. */
  public static Path write(Path file, String problem, String fault) throws IOException {
    return write("judges.c", file, problem, fault);
  }

  /** The same for a problem of pieces. */
  public static Path writeForPieces(Path file, String problem, String fault) throws IOException {
    return write("pieces.c", file, problem, fault);
  }

  private static Path write(String solution, Path file, String problem, String fault)
      throws IOException {
    Tools.require("cc");
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file,
        "#define PROBLEM %s\n#define FAULT (%s)\n".formatted(problem, fault)
            + Files.readString(Path.of("src/test/resources", solution)));
  }
}
