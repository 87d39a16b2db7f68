package clocksaudit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A place in a solver's code where it waits until the test lets it go on. So an audit is under way
 * for as long as the test needs, on any number of cores.
 */
public record Gate(Path folder) {
  private Path reached() {
    return folder.resolve("gate-reached");
  }

  private Path opened() {
    return folder.resolve("gate-opened");
  }

  /** A shell command that waits here. */
  public String shell() {
    return "{ touch '%s'; until [ -e '%s' ]; do sleep 0.05; done; }".formatted(reached(), opened());
  }

  /** An expression in C that waits here, and is 0. The program must run outside the sandbox. */
  public String c() {
    return """
        ({ int access(const char *, int), usleep(int); fclose(fopen("%s", "w")); \
        while (access("%s", 0)) usleep(50000); 0; })"""
        .formatted(reached(), opened());
  }

  /** A Java statement that waits here. */
  public String java() {
    return """
        for (new java.io.File("%s").mkdir(); !new java.io.File("%s").exists(); ) \
        java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);"""
        .formatted(reached(), opened());
  }

  public boolean isReached() {
    return Files.exists(reached());
  }

  public void open() throws IOException {
    Files.writeString(opened(), "");
  }
}
