package clocksaudit.job;

import clocksaudit.Cli;
import clocksaudit.RowClass;
import clocksaudit.Spawned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A Java class gets one try, so nothing but its own time may count against it. */
@EnabledOnOs(OS.LINUX)
class BusyMachineIT {
  private static final Path LAUNCHER = Path.of("../bin/clocks-audit").toAbsolutePath();

  /** It computes for a fifth of its limit, on its own thread or on one that it waits for. */
  private static final String WORK =
      """
      new java.io.File("%s").mkdir();
      Runnable work = () -> {
        var threads = java.lang.management.ManagementFactory.getThreadMXBean();
        long end = threads.getCurrentThreadCpuTime() + 40_000_000;
        while (threads.getCurrentThreadCpuTime() < end) Thread.onSpinWait();
      };
      if (faces[0] == 0) work.run();
      else java.util.concurrent.CompletableFuture.runAsync(work).join();
      """;

  @TempDir Path folder;

  private Spawned audit(Object... prefix) throws IOException {
    return Spawned.start(
        folder,
        Map.of(),
        Cli.words(prefix),
        LAUNCHER,
        "run",
        "--puzzle=" + Cli.ROW,
        "--solver=mine.Row",
        "--classpath=" + RowClass.compile(folder, WORK.formatted(folder.resolve("started"))),
        "--time-limit=0.2",
        "--sample=16",
        "--master=local[1]");
  }

  @Test
  void pausesOfTheWholeJvmDoNotCount() throws Exception {
    try (Spawned audit = audit()) {
      audit.await(() -> Files.exists(folder.resolve("started")));
      String pauses =
          "for n in 1 2 3 4; do kill -STOP $0; sleep 1; kill -CONT $0; sleep 0.05; done";
      Spawned.start(folder, Map.of(), "sh", "-c", pauses, audit.process().pid()).finish();
      audit.finish().assertStatus(0);
    }
  }

  @Test
  void waitsForACoreDoNotCount() throws Exception {
    String core =
        Pattern.compile("Cpus_allowed_list:\\s*(\\d+)")
            .matcher(Files.readString(Path.of("/proc/self/status")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    try (Spawned audit = audit("taskset", "-c", core)) {
      audit.await(() -> Files.exists(folder.resolve("started")));
      // Beside these, a call takes over twice its limit by the wall clock.
      String loops = "for n in $(seq 12); do (while :; do :; done) & done; wait";
      Spawned busy = Spawned.start(folder, Map.of(), "taskset", "-c", core, "sh", "-c", loops);
      try (busy) {
        audit.finish().assertStatus(0);
      }
    }
  }
}
