package clocksaudit.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Chromium;
import clocksaudit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class ReportPageTest {
  private static final String MARKUP =
      "<img src=x onerror=alert(1)></title></svg><script>alert(1)</script>";

  @TempDir static Path folder;
  private static Cli hostile;

  @BeforeAll
  static void audit() throws IOException {
    Cli.run("run", "--output", folder.resolve("pass"), "--puzzle", "lights-out-4x4")
        .assertStatus(0);
    Path puzzle =
        Files.writeString(
            folder.resolve("p.toml"),
            Files.readString(Path.of(Cli.ROW))
                .replace("\"row\"", "\"" + MARKUP + "\\u001b[2J" + "<".repeat(500_000) + "\""));
    String code =
        "case $state in ?' 1'*) printf '\\033[2J%%s' '%s' '%s' | tee /dev/stderr ;; esac"
            .formatted(MARKUP, "<".repeat(600));
    hostile =
        Cli.run(
                "run",
                "--output",
                folder.resolve("fail"),
                "--puzzle",
                puzzle,
                "--",
                "sh",
                Cli.ROW_SOLVER,
                code)
            .assertStatus(1);
  }

  @Test
  void escapesStayTextInTheTerminalAndThePageStaysSmall() throws IOException {
    assertThat(hostile.out() + hostile.err()).contains("\\x1b[2J").doesNotContain("\033");
    assertThat(Files.readString(folder.resolve("fail/report.html")))
        .doesNotContain("\033")
        .hasSizeLessThan(100_000);
  }

  @Test
  void aBrowserShowsItWholeOnAPhoneAndFetchesNothing() {
    try (Chromium browser = new Chromium()) {
      var tab = browser.tab;
      List<String> requests = new ArrayList<>();
      tab.onRequest(request -> requests.add(request.url()));
      for (String name : List.of("pass", "fail")) {
        requests.clear();
        tab.navigate(folder.resolve(name + "/report.html").toUri().toString());
        assertThat(requests).containsExactly(tab.url());
        assertThat(tab.innerText("h1")).endsWith(name.equals("pass") ? "PASSED" : "FAILED");
        assertThat(tab.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
        assertThat(tab.evaluate("getComputedStyle(document.body).backgroundColor"))
            .isEqualTo("rgb(20, 23, 27)");
        assertThat(tab.locator(".chart .right").nth(5).boundingBox().height).isGreaterThan(1);
      }
      assertThat(tab.locator("img, script").count()).isZero();
      assertThat(tab.locator("main > dl dd").first().innerText()).startsWith(MARKUP);
      assertThat(tab.locator("article .detail").first().innerText()).contains(MARKUP);
      assertThat(tab.innerText(".diagnosis"))
          .contains("Every failing board has 1 in row 1 column 2.");
      assertThat(
              tab.locator("article")
                  .first()
                  .locator("svg")
                  .first()
                  .locator(".cell text")
                  .allTextContents())
          .containsExactly("0", "1", "0", "0", "0", "0");
    }
  }
}
