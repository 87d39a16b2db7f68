package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles a solver class for the row puzzle, which keeps its work in static fields. */
public final class RowClass {
  public static final String PLANTED =
      "java.util.Arrays.equals(faces, new int[] {0, 1, 2, 0, 1, 2})";

  private RowClass() {}

  /**
   * The class is mine.Row, and runs this code first for each state. Returns the folder of classes.
   */
  public static Path compile(Path folder, String code) throws IOException {
    return compileSource(
        folder,
        """
        package mine;

        public class Row implements java.util.function.Function<int[], int[]> {
          static final int[] MOVES = new int[12];
          static int length;

          public int[] apply(int[] faces) {
            %s
            length = 0;
            for (int dial = 0; dial < 6; dial++) {
              Thread.yield();
              for (int turn = 0; turn < (3 - faces[dial]) %% 3; turn++) MOVES[length++] = dial + 1;
            }
            return java.util.Arrays.copyOf(MOVES, length);
          }
        }
        """
            .formatted(code));
  }

  /** The same class, in a jar. */
  public static Path jar(Path folder, String code) throws IOException {
    Path classes = compile(Files.createDirectories(folder), code);
    return pack(folder.resolve("my solver.jar"), classes, ".");
  }

  /** Makes a jar of one file or folder below a folder of classes. */
  public static Path pack(Path jar, Path classes, String entry) {
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), entry);
    return jar;
  }

  public static Path compileSource(Path folder, String source) throws IOException {
    Path classes = Files.createDirectories(folder.resolve("classes"));
    Path file = Files.writeString(folder.resolve("Row.java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", classes.toString(), file.toString()))
        .isZero();
    return classes;
  }
}
