package clocksaudit.program.project;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One program: where it starts, and the files that it may need. The compiler finds out which it
 * does need.
 *
 * @param files the author's, with the entry point unless that is the harness's
 * @param helpers the sources that are compiled too if a symbol is missing or, for Python, those
 *     that it imports
 * @param harness the teacher's files
 * @param solution the author's source that the harness knows by the name "solution", if any
 */
public record Project(
    SourceFile entryPoint,
    List<SourceFile> files,
    List<SourceFile> helpers,
    List<SourceFile> harness,
    @Nullable SourceFile solution) {
  public static Project alone(SourceFile source) {
    return new Project(source, List.of(source), List.of(), List.of(), null);
  }

  public boolean startsInHarness() {
    return harness.contains(entryPoint);
  }
}
