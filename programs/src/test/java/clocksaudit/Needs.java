package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

/** What some tests need beyond the JDK. Without it they are skipped, except in CI. */
public final class Needs {
  private Needs() {}

  public static void that(boolean present, String what) {
    if (System.getenv("CI") == null) {
      org.junit.jupiter.api.Assumptions.assumeTrue(present, what + " is needed");
    }
    assertThat(present).as("%s must be there in CI", what).isTrue();
  }
}
