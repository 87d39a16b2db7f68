package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A browser that can reach no host, with one tab of a phone's width. */
public final class Chromium implements AutoCloseable {
  private final Playwright playwright;
  private final Browser browser;
  public final Page tab;

  public Chromium() {
    Path program = Tools.require("chromium", "chromium-browser", "google-chrome");
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(program)
                    .setArgs(List.of("--host-resolver-rules=MAP * ~NOTFOUND")));
    tab =
        browser.newPage(
            new Browser.NewPageOptions()
                .setViewportSize(360, 700)
                .setColorScheme(ColorScheme.DARK));
  }

  /** Opens a report's page, checks that it fits the phone, and returns its text. */
  public String open(Path report) {
    tab.navigate(report.resolve("report.html").toUri().toString());
    assertThat(tab.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
    return tab.innerText("body");
  }

  @Override
  public void close() {
    browser.close();
    playwright.close();
  }
}
