package clocksaudit.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Chromium;
import clocksaudit.Cli;
import clocksaudit.Judges;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.StopReason;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The states of a page that an ordinary pass or failure does not show, on a phone. */
@Timeout(300)
class PageStatesTest {
  private static Chromium browser;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = new Chromium();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  private String page(int status, String command, Object... args) {
    Path report = folder.resolve("report");
    Cli.run(Cli.words(command, "--output", report, Cli.words(args))).assertStatus(status);
    return browser.open(report);
  }

  @Test
  void aSilentProgramUnderAProblemWithFilesLeadsWithTheDiagnosisAndABoard() {
    assertThat(page(1, "run", "--problem", "usaco-clocks", "--", "true"))
        .containsSubsequence(
            "FAILED",
            "it does not write clocks.out",
            "The simplest failing board",
            "an empty line",
            "it gave no answer",
            "About this audit");
    assertThat(browser.tab.locator("article .board").first().boundingBox().y).isLessThan(700);
    assertThat(browser.tab.locator(".map").count()).isZero();
  }

  @Test
  void aTimeOutWithALongDetailWraps() {
    String hangs = "case $state in '0 0 0 0 0 0') printf %0400d 0 >&2; sleep 9 ;; esac";
    assertThat(page(1, "run", "--sample", 20, "--time-limit", 0.5, Cli.row(hangs)))
        .contains("Runs past the time limit on the already solved board.");
    assertThat(browser.tab.locator(".detail").evaluate("box => box.scrollWidth <= box.clientWidth"))
        .isEqualTo(true);
    assertThat(browser.tab.locator(".map").count()).isZero();
  }

  @Test
  void aCaseOfManyStatesSaysWhichBoardItIsAbout() {
    String third = "n=$((n + 1)); [ $n != 30 ] || { echo 1 1 1; continue; }";
    assertThat(page(1, "run", "--stream", "--sample", 80, Cli.row(third)))
        .contains("It has 30 cases.", "right when run alone");
  }

  @ParameterizedTest
  @CsvSource({
    "STOP_AFTER, as many mismatches as --stop-after",
    "ONE_MOVE_STATES, every state one move from solved fails",
    "COSTLY_FAILURES, too many states ran out of time",
    "TIME_BUDGET, the time budget ran out",
    "FIRST_FAILURE, two seconds after the first failure",
    "SOLVER_HANGS, Java cannot stop a thread",
    "CANNOT_CONTINUE, could not start again"
  })
  void eachReasonToStopIsGiven(StopReason stop, String reason) throws Exception {
    Report stored =
        Report.read(HadoopFolder.named("src/test/reports/0.3.0-pieces", new Configuration()));
    RecordComponent[] columns = Summary.class.getRecordComponents();
    Object[] values = new Object[columns.length];
    for (int i = 0; i < columns.length; i++) {
      values[i] =
          columns[i].getType() == StopReason.class
              ? stop
              : columns[i].getAccessor().invoke(stored.summary());
    }
    Summary stopped = (Summary) Summary.class.getConstructors()[0].newInstance(values);
    Report report =
        new Report(stopped, stored.lengths(), stored.slices(), stored.dials(), stored.cases());
    Files.writeString(folder.resolve("report.html"), ReportPage.render(report, false));
    assertThat(browser.open(folder)).contains(reason);
  }

  @Test
  void unsolvableStatesDoNotFlattenTheChart() {
    page(0, "run", "--puzzle", "lights-out-4x4");
    assertThat(browser.tab.locator(".chart").textContent())
        .contains("The tallest bar has 1,440 states");
  }

  @Test
  void aClassThatPassesASampleLooksUnlikeAFullPassAndListsSkippedFiles() throws IOException {
    Path source = Judges.write(folder.resolve("class/first/a.c"), "LUOGU", "0");
    Files.copy(source, folder.resolve("class/b.c"));
    Files.writeString(folder.resolve("class/notes.txt"), "");
    assertThat(
            page(0, "grade", "--problem", "luogu-p2040", "--sample", 20, folder.resolve("class")))
        .contains(
            "2 passed (only on a sample)",
            "PASSED (SAMPLE)",
            "20 of 512",
            "1 file in no known language");
    assertThat(browser.tab.locator("tbody th").allInnerTexts()).containsExactly("b.c", "first/a.c");
    assertThat(browser.tab.locator(".passed").count()).isZero();
    browser.tab.click("tbody a");
    assertThat(browser.tab.innerText("h1")).isEqualTo("PASSED (SAMPLE)");
    browser.tab.click("nav a");
    assertThat(browser.tab.innerText("h1")).isEqualTo("luogu-p2040");
  }

  @Test
  void aFailingRowLinksToItsTestWhichMayNeedAChecker() throws IOException {
    Judges.write(folder.resolve("class/a.c"), "P2965", "least == 1");
    assertThat(page(1, "grade", "--problem", "poj-2965", "--sample", 20, folder.resolve("class")))
        .contains("needs a checker");
    assertThat(browser.tab.locator(browser.tab.getAttribute(".why a", "href")).innerText())
        .contains("Test 01");
    assertThat(folder.resolve("report/tests/01.desc")).content().contains("needs a checker");
  }
}
