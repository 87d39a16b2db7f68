package clocksaudit.program.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.program.language.Languages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * In each listing, "== path" starts a file. Each program is shown as its entry point and its
 * helpers.
 */
class CandidatesTest {
  @TempDir Path folder;

  private List<String> programs(boolean oneAuthor, String listing) throws Exception {
    List<SourceFile> files = new ArrayList<>();
    for (String part : listing.substring(3).split("(?m)^== ", -1)) {
      String name = part.lines().findFirst().orElseThrow();
      String text = "\uFEFF" + part.substring(name.length() + 1).replace("\n", "\r\n");
      files.add(
          new SourceFile(
              name,
              List.of(name.split("/")),
              Files.writeString(folder.resolve("f" + files.size()), text)));
    }
    Languages languages = Languages.load();
    List<Project> projects =
        oneAuthor
            ? new Candidates(files, languages, List.of())
                .entryPoints().stream()
                    .map(entry -> Candidates.ofOneAuthor(entry, files, languages))
                    .toList()
            : Candidates.ofManyAuthors(files, languages);
    return projects.stream()
        .map(
            program ->
                Stream.concat(Stream.of(program.entryPoint()), program.helpers().stream())
                    .map(SourceFile::label)
                    .collect(joining(" ")))
        .toList();
  }

  @Test
  void aMainInACommentOrAStringStartsNothing() throws Exception {
    assertThat(
            programs(
                true,
                """
        == a.c
        int main(void) {}
        == b.cpp
        /* int main() {} */ const char *text = "main(";
        == A.java
        class A { public static void main(String... args) {} }
        == B.java
        class B {} // void main(
        == a.pas
        { unit } begin end.
        == b.pas
        (* a comment *) UNIT b; interface implementation end.
        """))
        .containsExactly("a.c b.cpp", "A.java B.java", "a.pas");
  }

  @Test
  void pythonStartsAtAGuardOrAtAFileThatNothingImports() throws Exception {
    assertThat(
            programs(
                true,
                """
        == main.py
        import sys, game.search as search  # import other
        == game/__init__.py
        == game/search.py
        from . import (board,
            moves)
        from config import SIZE
        == game/board.py
        if __name__ == "__main__": pass
        == game/moves.py
        == config.py
        == other.py
        print(1)
        """))
        .containsExactly(
            "main.py game/__init__.py game/search.py game/board.py game/moves.py config.py",
            "game/board.py",
            "other.py");
  }

  @Test
  void aCycleHidesNoPythonProgram() throws Exception {
    assertThat(programs(true, "== a.py\nimport b\n== b.py\nimport a\n"))
        .containsExactly("a.py b.py", "b.py a.py");
  }

  @Test
  void amongManyAuthorsALooseSourceIsBuiltAlone() throws Exception {
    assertThat(
            programs(false, "== alice.py\nimport bob\n== bob.py\n== a.c\nint main() {}\n== b.c\n"))
        .containsExactly("alice.py", "bob.py", "a.c", "b.c");
  }

  @Test
  void amongManyAuthorsAHelperBelongsToTheNearestProgram() throws Exception {
    assertThat(
            programs(
                false,
                """
        == a/src/main.c
        int main() {}
        == a/lib/count.c
        == b/main.c
        int main() {}
        == b/count.c
        == c/count.c
        """))
        .containsExactly("a/src/main.c a/lib/count.c", "b/main.c b/count.c");
  }
}
