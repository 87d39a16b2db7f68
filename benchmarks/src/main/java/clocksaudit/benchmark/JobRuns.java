package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import java.io.IOException;
import java.util.List;

/** How the Spark job scales: with slices, and with workers. */
final class JobRuns {
  private static final int MANY_SLICES = 4000;

  private JobRuns() {}

  static void slices() throws IOException, InterruptedException {
    double[] times =
        Processes.medians(
            1, List.of(audit("--slices=" + MANY_SLICES), audit("--slices=" + 5 * MANY_SLICES)));
    share(
        "The overhead of a slice, against the 2 s that one usually takes",
        (times[1] - times[0]) / (4 * MANY_SLICES),
        2,
        "none");
  }

  static void twoWorkers() throws IOException, InterruptedException {
    double one = afterStart(1);
    faster(
        "All of Lights Out 5×6 on two one-core workers, against one",
        afterStart(2),
        one,
        "at least 1.8");
  }

  /**
   * The seconds from the end of the first job, when all executors are up, to the end of the
   * application.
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
                "--conf=spark.ui.enabled=false"),
            log.options()));
    return EventLog.seconds(log.events("ApplicationEnd").get(0), "/Timestamp")
        - EventLog.seconds(log.events("JobEnd").get(0), "/Completion Time");
  }
}
