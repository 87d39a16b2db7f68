package clocksaudit.grade;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Tools;
import clocksaudit.spark.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Work whose verdict would rest on something that is not the work's own. */
@Timeout(300)
class NoVerdictTest {
  /** It does not say which of several shortest answers is right. */
  private static final String PROBLEM =
      """
      name = "squares"
      puzzle = "magic-squares"
      [output]
      case = "{moves}"
      names = ["A", "B", "C"]
      """;

  /** A BFS, whose answer is the lowest if it tries the moves in ascending order. */
  private static final String SOLVER =
      """
      import sys
      MOVES = %s
      goal = tuple("12345678")
      board = tuple(sys.stdin.read().split())
      paths = {board: []}
      queue = [board]
      for now in queue:
          if now == goal:
              break
          for name in ORDER:
              after = tuple(now[cell] for cell in MOVES[name])
              if after not in paths:
                  paths[after] = paths[now] + [name]
                  queue.append(after)
      print(*paths[goal])
      """
          .formatted(
              "{'A': (7, 6, 5, 4, 3, 2, 1, 0), 'B': (3, 0, 1, 2, 5, 6, 7, 4), 'C': (0, 6, 1, 3, 4, 2, 5, 7)}");

  @TempDir Path folder;

  @BeforeEach
  void needsTools() {
    List.of("bwrap", "cc", "python3").forEach(Tools::require);
  }

  private Path put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Cli audit(String command, String ties, Path work) throws IOException {
    Path problem = put("problem.toml", PROBLEM + ties);
    return Cli.run(
        command, "--problem", problem, "--sample", 20, "--output", folder.resolve(command), work);
  }

  @Test
  void anotherShortestAnswerHasNoVerdictUntilTheProblemStatesItsTies() throws Exception {
    Path other = put("class/other.py", SOLVER.replace("ORDER", "'CBA'"));
    audit("run", "", other).assertRefused(2, "ties = \"any\"", "ties = \"lowest\"");
    // The refusal has left nothing that would stand in the way of the next audit.
    audit("run", "ties = \"any\"", other).assertStatus(0);
    assertThat(audit("check", "ties = \"lowest\"", other).assertStatus(1).out())
        .contains("not the one");
  }

  @Test
  void inAClassOnlyThoseRowsAreNotGraded() throws Exception {
    put("class/a.py", SOLVER.replace("ORDER", "'ABC'"));
    put("class/b.py", SOLVER.replace("ORDER", "'CBA'"));
    put("class/c.py", SOLVER.replace("ORDER", "'CBA'").replace("[goal]", "[goal] or 'AA'"));
    put("class/d.py", "import no_such_module");
    assertThat(audit("grade", "", folder.resolve("class")).assertStatus(1).unwrapped())
        .contains("module 'no_such_module'", "ties = \"any\"");
    assertThat(DuckDb.query(folder.resolve("grade"), "select verdict from {grades}"))
        .containsExactly("passed", "not_graded", "failed", "not_graded");
  }

  @Test
  void aProgramThatLowersItsHostsLimitsCostsNoOtherItsVerdict() throws Exception {
    put(
        "class/a.c",
        """
        #define _GNU_SOURCE
        #include <sys/resource.h>
        #include <unistd.h>
        int main(void) {
          struct rlimit none = {0, 0};
          prlimit(getppid(), RLIMIT_NOFILE, &none, 0);
          prlimit(getppid(), RLIMIT_NPROC, &none, 0);
          prlimit(getppid(), RLIMIT_AS, &none, 0);
        }
        """);
    put("class/b.py", SOLVER.replace("ORDER", "'ABC'"));
    audit("grade", "", folder.resolve("class")).assertStatus(1);
    assertThat(DuckDb.query(folder.resolve("grade"), "select verdict from {grades}"))
        .containsExactly("failed", "passed");
  }

  @Test
  void aClassUsesNoMoreCoresThanThereIsMemoryForUnlessAMasterIsGiven() throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    assertThat(new Settings(Map.of()).limitDefaultCores(cores)).isFalse();
    assertThat(new Settings(Map.of("spark.master", "local[*]")).limitDefaultCores(1)).isFalse();
    put("class/a.py", SOLVER.replace("ORDER", "'ABC'"));
    Path problem = put("problem.toml", PROBLEM);
    Cli run =
        Cli.run(
            "grade",
            "--problem",
            problem,
            "--sample",
            8,
            "--memory-limit",
            1 << 20,
            "--conf=spark.app.name=a context of its own",
            "--output",
            folder.resolve("out"),
            folder.resolve("class"));
    assertThat(run.assertStatus(0).err().contains("Using 1 core")).isEqualTo(cores > 1);
  }
}
