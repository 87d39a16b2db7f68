package clocksaudit.program.command;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class FolderCopyTest {
  @TempDir Path folder;

  private Fixtures.Outcome audit(String script) throws Exception {
    return Shell.audit(2, Shell.program(folder, script, "in.txt", "out.txt", false, 30));
  }

  private List<String> blamed(String script) throws Exception {
    return audit(script).blamed();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "-",
      textBlock =
          """
      clocks.in | clocks.out | echo debug; answer $(cat clocks.in) > clocks.out
      input.txt | -          | printf " %s " $(answer $(cat input.txt))
      -         | output.txt | printf %s $(answer $(cat)) > output.txt
      -         | output.txt | answer $(cat) >> output.txt; head -c 3000000 /dev/zero
      """)
  void everyHabitOfRightSolutionsPasses(String reads, String writes, String script)
      throws Exception {
    Shell.audit(2, Shell.program(folder, script, reads, writes, false, 30)).assertAllPassed();
  }

  @Test
  void theUsersOwnFilesAreNeitherReadNorChangedNorDeleted() throws Exception {
    Path in = Files.writeString(folder.resolve("in.txt"), "2 2");
    Path out = Files.writeString(folder.resolve("out.txt"), "mine");
    Path kept =
        Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("kept"), "mine");
    Path scratch = Files.writeString(folder.resolve("tmp.txt"), "mine");
    audit(
            "pwd -P > "
                + folder
                + "/data/where; echo | tee tmp.txt > data/kept; answer $(cat in.txt) >> out.txt")
        .assertAllPassed();
    assertThat(scratch).hasContent("mine");
    assertThat(in).hasContent("2 2");
    assertThat(out).hasContent("mine");
    assertThat(kept).hasContent("mine");
    assertThat(Path.of(Files.readString(folder.resolve("data/where")).strip())).doesNotExist();
  }

  @Test
  void nothingIsChangedThroughALink(@TempDir Path elsewhere) throws Exception {
    Path inside =
        Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("a"), "mine");
    Path outside = Files.writeString(elsewhere.resolve("b"), "mine");
    Files.createSymbolicLink(folder.resolve("near"), Path.of("data"));
    Files.createSymbolicLink(folder.resolve("self"), Path.of("."));
    Files.createSymbolicLink(folder.resolve("far"), elsewhere);
    Files.createSymbolicLink(folder.resolve("dangling"), elsewhere.resolve("c"));
    audit(
            """
      grep -q mine near/a && grep -q mine far/b || exit 1
      echo changed | tee -a near/a self/data/a far/b far/new dangling
      grep -q changed data/a && answer $(cat in.txt) > out.txt
      """)
        .assertAllPassed();
    assertThat(inside).hasContent("mine");
    assertThat(outside).hasContent("mine");
    assertThat(elsewhere.toFile().list()).containsExactly("b");
  }

  @Test
  void noGitRepositoryIsWithinReach() throws Exception {
    Path above = Files.createDirectories(folder.resolve(".git"));
    Path own = Files.createDirectories(folder.resolve("project/.git"));
    String script = "touch .git/new ../.git/new; answer $(cat in.txt) > out.txt";
    Shell.audit(2, Shell.program(own.getParent(), script, "in.txt", "out.txt", false, 30))
        .assertAllPassed();
    assertThat(own).isEmptyDirectory();
    assertThat(above).isEmptyDirectory();
  }

  @Test
  void relativePathsLeadWhereTheyDidInTheShell() throws Exception {
    Files.writeString(folder.resolve("above.sh"), "answer $(cat in.txt) > out.txt");
    Path inner = Files.createDirectories(folder.resolve("a b/c"));
    Files.writeString(inner.resolve("here.sh"), ". ../../above.sh");
    Shell.audit(2, Shell.program(inner, ". ./here.sh", "in.txt", "out.txt", false, 30))
        .assertAllPassed();
  }

  @Test
  void anEarlierAnswerFileIsNeverTakenForALaterOne() throws Exception {
    assertThat(blamed("read state < in.txt; [ \"$state\" = '1 2' ] || answer $state > out.txt"))
        .containsExactly("1 2: malformed");
  }

  @Test
  void aFloodedOrUnreadableAnswerFileIsTheProgramsFault() throws Exception {
    assertThat(
            blamed(
                "read s < in.txt; case $s in '1 0') mkfifo out.txt ;; '1 2') yes 1 > out.txt ;; '2 1') mkdir -p out.txt/d ;; *) answer $s > out.txt ;; esac"))
        .containsExactly("1 0: malformed", "1 2: too_much_output", "2 1: malformed");
  }

  @Test
  void parallelRunsDoNotSeeEachOthersFiles() throws Exception {
    Callable<Fixtures.Outcome> run =
        () -> audit("answer $(cat in.txt) > tmp; sleep 0.02; cat tmp > out.txt");
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<Fixtures.Outcome> outcome : threads.invokeAll(Collections.nCopies(4, run))) {
      outcome.get().assertAllPassed();
    }
    threads.shutdown();
    assertThat(folder).isEmptyDirectory();
  }
}
