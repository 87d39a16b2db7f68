package clocksaudit.program.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each case, "== path" starts a file, and each program is its entry point with its helpers. */
class ProjectTest {
  @TempDir Path folder;

  private List<String> programs(String listing) throws IOException {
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
    return Project.among(files).stream()
        .map(program -> program.files().stream().map(SourceFile::label).collect(joining(" ")))
        .toList();
  }

  @Test
  void aCFileNeedsItsHeadersAndTheUnitsThatDefineWhatItDeclares() throws IOException {
    assertThat(
            programs(
                """
        == a/src/main.cpp
        #include "board.h"
        extern int table[];
        int count(int);
        int main() { return count(Board().size()); }
        == a/include/board.h
        namespace game { struct Board { int size() const; }; }
        == a/src/shape.cpp
        #include <board.h>
        namespace game { int Board::size() const { return 9; } }
        == a/src/count.cpp
        int count(int n) { return n; }
        == a/src/table.cpp
        int table[9] = {1};
        == b/count.cpp
        int count(int n) { return n; }
        """))
        .containsExactly(
            "a/src/main.cpp a/include/board.h a/src/count.cpp a/src/table.cpp a/src/shape.cpp",
            "b/count.cpp");
  }

  @Test
  void independentSolutionsStayApartEvenBesideBrokenOnes() throws IOException {
    assertThat(
            programs(
                """
        == one.c
        // #include "two.c"
        int solve(void);
        int main() { return min(solve(), 1); }
        int solve(void) { return 0; }
        == two.c
        int solve(void) { return 0; }
        int min(int a, int b) { return a; }
        int mian() {}
        == empty.c
        == A.java
        class A { Node node; public static void main(String[] a) {} } // B
        == B.java
        class Node {} class Main { public static void main(String[] a) {} }
        == a.py
        print("import b")  # import b
        == b.py
        import b
        """))
        .containsExactly("one.c", "two.c", "empty.c", "A.java", "B.java", "a.py", "b.py");
  }

  @Test
  void aJavaClassNeedsThoseItNamesInItsOwnPackagesAlone() throws IOException {
    assertThat(
            programs(
                """
        == a/src/module-info.java
        module app {}
        == a/src/app/package-info.java
        package app;
        == a/src/app/Main.java
        package app;
        import app.model.*;
        public class Main { static int N; public static void main(String[] a) { new Board(); } }
        == a/src/app/model/Board.java
        package app.model;
        public class Board { int n = app.Main.N; Cell cell; }
        == a/src/app/model/Parts.java
        package app.model;
        class Cell {}
        == b/src/app/model/Board.java
        package app.model;
        public class Board {}
        """))
        .containsExactly(
            "a/src/app/Main.java a/src/app/model/Board.java a/src/app/model/Parts.java",
            "b/src/app/model/Board.java");
  }

  @Test
  void pythonNeedsWhatItImportsAndPascalWhatItUses() throws IOException {
    assertThat(
            programs(
                """
        == main.py
        import sys, game.search as search
        == game/__init__.py
        == game/search.py
        from . import (board,
            moves)
        from config import SIZE
        == game/board.py
        == game/moves.py
        == config.py
        == flip.pas
        program Flip; uses SysUtils, BOARDS; {$I size.inc} begin end.
        == boards.pas
        unit Boards; interface implementation end.
        == size.inc
        """))
        .containsExactly(
            "main.py game/__init__.py game/search.py game/board.py game/moves.py config.py",
            "flip.pas boards.pas size.inc");
  }

  @Test
  void aUnitTestIsNotJudgedInPlaceOfItsSolution() throws IOException {
    assertThat(
            programs(
                "== row.py\n== test_row.py\nimport unittest\nimport row\n== own.py\nimport unittest\n"))
        .containsExactly("row.py", "own.py");
  }

  @Test
  void sourcesThatOnlyNeedEachOtherAreNeverLost() throws IOException {
    assertThat(programs("== a.py\nimport b\n== b.py\nimport a\n"))
        .containsExactly("a.py b.py", "b.py a.py");
  }

  @Test
  void aTestWithNoFrameworkIsKnownByItsNameIfWhatItTestsCanRun() throws IOException {
    assertThat(
            programs(
"""
== a/row.py
if __name__ == "__main__": main()
== a/test_row.py
import row
== b/Row.java
class Row { public static void main(String[] a) {} }
== b/RowTester.java
class RowTester { Row row; public static void main(String[] a) {} }
== c/test.py
import board
== c/board.py
== d/contest.py
import board
== d/board.py
if __name__ == "__main__": main()
"""))
        .containsExactly(
            "a/row.py", "b/Row.java", "c/test.py c/board.py", "d/contest.py d/board.py");
  }

  @Test
  void anIncludeThatIsRightOnlyOnWindowsDoesNotSplitTheProgram() throws IOException {
    assertThat(
            programs(
"""
== main.c
#include "Parts\\Turns.H"
int main() { return turns(1); }
== parts/turns.h
int turns(int);
== turns.c
int turns(int n) { return n; }
"""))
        .containsExactly("main.c parts/turns.h turns.c");
  }
}
