package clocksaudit.program.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "java Main, ./Main$1.class",
    "java app.Main, ./app/Helper.class",
    "java -cp lib/* Main, lib/solver.jar",
    "java --class-path=solver.jar Main, solver.jar",
    "java -cp none.jar: Main, ./Main.class",
    "java Main, ./a/b/c/d/e/Deep.class"
  })
  void aJavaCommandIsKnownByAllOnItsClassPath(String command, String file) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.createFile(folder.resolve(file));
    assertThat(CommandFiles.find(List.of(command.split(" ")), folder)).containsOnlyKeys(file);
  }
}
