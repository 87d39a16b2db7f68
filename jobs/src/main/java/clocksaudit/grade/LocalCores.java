package clocksaudit.grade;

import clocksaudit.job.spec.SolverSpec;
import clocksaudit.progress.Progress;
import clocksaudit.spark.Settings;
import clocksaudit.tally.Footprint;
import clocksaudit.text.Text;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/**
 * Runs no more of a class's programs at once than fit in this machine's memory. Otherwise a few
 * that run away could get another student's program killed.
 */
public final class LocalCores {
  private LocalCores() {}

  public static void limit(List<SolverSpec> solvers, Settings settings, Progress progress) {
    long eachMib =
        solvers.stream()
            .flatMap(solver -> solver.footprint().stream())
            .mapToLong(Footprint::residentMib)
            .max()
            .orElse(1);
    long machineMib =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
    long cores = Math.max(1, machineMib / eachMib);
    if (settings.limitDefaultCores(cores)) {
      progress.note(
          "Using %s, since each program may take %s of this machine's %s MiB. A lower --memory-limit allows more."
              .formatted(Text.count(cores, "core"), Text.count(eachMib), Text.count(machineMib)));
    }
  }
}
