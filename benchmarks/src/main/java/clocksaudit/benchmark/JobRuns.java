package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How the Spark job scales: with slices, with workers, and with mismatches. */
final class JobRuns {
  private static final int MANY_SLICES = 4000;
  private static final int LATE_CORES = 16;
  private static final double SECONDS_ASLEEP = 0.5;
  private static final String NO_UI = "--conf=spark.ui.enabled=false";

  private JobRuns() {}

  static void slices() throws IOException, InterruptedException {
    List<String> many = audit("--slices=" + MANY_SLICES);
    double[] times =
        Processes.medians(
            3,
            List.of(
                many, Processes.inRelease("9582a07", many), audit("--slices=" + 5 * MANY_SLICES)));
    faster(
        "Clocks with `--slices 4000`, against release 0.3.0", times[0], times[1], "at least 2.5");
    faster(
        "One more slice, against a slice of 2 s",
        (times[2] - times[0]) / (4 * MANY_SLICES),
        2,
        "none");
  }

  /** The driver is killed as soon as it has judged every state. */
  static void resume() throws IOException, InterruptedException {
    List<String> wrong =
        audit(
            "--puzzle=lights-out-5x5",
            "--solver=GivesUp",
            "--classpath=" + JavaSolverRuns.compile(),
            "--conf=spark.driver.memory=1g");
    EventLog log = EventLog.create();
    Process first = Processes.start("first", Processes.with(wrong, log.options()));
    double judging;
    try {
      judging =
          log.awaitStartOf("Looking for a pattern", first) - log.startOf("Judging").orElseThrow();
    } finally {
      first.destroyForcibly().waitFor();
    }
    double resumed = Processes.seconds(Processes.with(wrong, List.of("--resume")), 1);
    if (!Processes.output().startsWith("FAILED  5,242,880 of ")) {
      throw new IllegalStateException("The resumed audit has other mismatches");
    }
    share(
        "`--resume` to the report of 5 million mismatches in a 1 GiB heap, against judging them",
        resumed,
        judging,
        1);
  }

  static void twoWorkers() throws IOException, InterruptedException {
    double one = afterStart(1);
    faster("5×6 on two one-core workers against one", afterStart(2), one, "at least 1.8");
  }

  /**
   * The seconds from the first job, by whose end the executors have started, to the end of Spark.
   */
  private static double afterStart(int workers) throws IOException, InterruptedException {
    EventLog log = EventLog.create();
    Processes.seconds(
        Processes.with(
            audit(
                "--puzzle=lights-out-5x6",
                "--master=local-cluster[" + workers + ",1,1024]",
                "--conf=spark.cores.max=" + workers,
                "--conf=spark.scheduler.minRegisteredResourcesRatio=1",
                "--conf=spark.master.rest.enabled=false",
                NO_UI),
            log.options()));
    return EventLog.seconds(log.events("ApplicationEnd").get(0), "/Timestamp")
        - EventLog.seconds(log.events("JobEnd").get(0), "/Completion Time");
  }

  /**
   * An audit with a time budget starts on one core, and a second worker joins ten seconds later.
   */
  static void lateCores() throws IOException, InterruptedException {
    Path sleeper =
        Files.writeString(
            Processes.WORK.resolve("sleeper.c"),
            Files.readString(Path.of("benchmarks/flip/flip.c"))
                .replace(
                    "char cell;",
                    "char cell; int usleep(int); usleep(%d);"
                        .formatted((int) (SECONDS_ASLEEP * 1e6))));
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String master = "spark://127.0.0.1:" + port;
    EventLog log = EventLog.create();
    List<Process> started = new ArrayList<>();
    try {
      started.add(daemon("master.Master", "--port=" + port));
      started.add(worker(1, master));
      Thread.sleep(10_000);
      List<String> command =
          audit(
              "--master=" + master,
              NO_UI,
              "--problem=poj-1753",
              "--time-budget=1m",
              sleeper.toString());
      Process audit = Processes.start("late-cores", Processes.with(command, log.options()));
      started.add(audit);
      log.awaitStartOf("Judging", audit);
      Thread.sleep(10_000);
      started.add(worker(LATE_CORES, master));
      if (audit.waitFor() != 0) {
        throw new IllegalStateException(command + " failed");
      }
    } finally {
      started.forEach(Process::destroy);
    }
    JsonNode joined = log.events("ExecutorAdded").get(1);
    double end = EventLog.seconds(log.events("ApplicationEnd").get(0), "/Timestamp");
    long states =
        log.events("TaskEnd").stream()
            .map(task -> task.requiredAt("/Task Info"))
            .filter(
                task -> task.requiredAt("/Executor ID").equals(joined.requiredAt("/Executor ID")))
            .flatMap(task -> task.requiredAt("/Accumulables").valueStream())
            .filter(counter -> counter.path("Name").asText().equals("states judged"))
            .mapToLong(counter -> counter.path("Update").asLong())
            .sum();
    share(
        "Work done by each of 16 cores that join during a time budget, against the time that was left",
        (double) states * SECONDS_ASLEEP / LATE_CORES,
        end - EventLog.seconds(joined, "/Timestamp"),
        "at least 0.7");
  }

  private static Process worker(int cores, String master) throws IOException {
    return daemon(
        "worker.Worker",
        "--cores=" + cores,
        "--work-dir=" + Processes.WORK + "/worker-" + cores,
        master);
  }

  private static Process daemon(String name, String... args) throws IOException {
    List<String> command = Processes.sparkJvm("org.apache.spark.deploy." + name);
    Stream.concat(Stream.of("--host=127.0.0.1", "--webui-port=0"), Stream.of(args))
        .forEach(arg -> command.addAll(List.of(arg.split("=", 2))));
    return Processes.start(name, command);
  }
}
