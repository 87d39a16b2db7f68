package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.program.Program;
import clocksaudit.solver.Solver;
import clocksaudit.text.Packaged;
import clocksaudit.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the build of the tool by its bytes. The version would not do, since someone who edits
 * a built-in solver must not get the verdict of the solver as it was.
 */
final class ToolBuild {
  /** A class of each module. They are all in one jar, except in the tool's own tests. */
  private static final List<Class<?>> MODULES = List.of(Solver.class, Program.class, Audit.class);

  private static @Nullable String sha256;

  private ToolBuild() {}

  static synchronized String sha256() throws IOException {
    if (sha256 == null) {
      List<Path> files = new ArrayList<>();
      for (Path jarOrFolder : MODULES.stream().map(Packaged::home).distinct().toList()) {
        try (Stream<Path> found = Files.walk(jarOrFolder)) {
          found.filter(Files::isRegularFile).sorted().forEach(files::add);
        }
      }
      sha256 = Sha256.ofFiles(files);
    }
    return sha256;
  }
}
