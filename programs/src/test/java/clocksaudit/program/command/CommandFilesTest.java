package clocksaudit.program.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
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

  private String hash(List<Path> shipped) throws Exception {
    return Command.of(List.of("python3", "app/main.py"), folder, null, shipped).sha256();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource({
    "app/helper.py, true",
    "app/deep/er/helper.py, true",
    "linked/helper.py, true",
    "elsewhere/shipped.py, true",
    "app/notes.txt, false",
    "beside.py, false",
    "app/.venv/helper.py, false",
    "app/report/cases/helper.py, false"
  })
  void aHashCoversTheFilesThatAScriptMayLoad(String file, boolean counts) throws Exception {
    write("app/main.py", "import helper");
    write("app/report/_FILES", "");
    Files.createSymbolicLink(
        folder.resolve("app/lib"), Files.createDirectory(folder.resolve("linked")));
    Files.createSymbolicLink(folder.resolve("app/circle"), folder.resolve("app"));
    List<Path> shipped = List.of(write("elsewhere/shipped.py", ""));
    write(file, "one");
    String before = hash(shipped);
    write(file, "two");
    assertThat(hash(shipped).equals(before)).isEqualTo(!counts);
  }

  @Test
  void aCommandWithMoreRelatedFilesThanTheLimitHasNoHash() throws Exception {
    write("app/main.py", "import helper");
    try (RandomAccessFile sparse = new RandomAccessFile(folder + "/app/huge.py", "rw")) {
      sparse.setLength(2L << 30);
    }
    assertThat(hash(List.of())).isNull();
  }
}
