package clocksaudit.job;

import clocksaudit.job.spec.SolverSpec;
import clocksaudit.spark.Settings;
import clocksaudit.tally.Footprint;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Refuses programs whose memory limits do not fit in an executor's container. On YARN and
 * Kubernetes a program counts against that container. One that leaks would otherwise get the
 * executor killed before it reached its own limit, again and again, until the job was lost.
 */
final class ContainerCheck {
  /** What the executor's own JVM needs beside its heap: Spark's least overhead. */
  private static final long EXECUTOR_OVERHEAD_MIB = 384;

  /** The address space that the executor's own JVM reserves beside its heap. */
  private static final long EXECUTOR_RESERVED_MIB = 3072;

  private static final String VIRTUAL_CHECK = "yarn.nodemanager.vmem-check-enabled";
  private static final String VIRTUAL_RATIO = "yarn.nodemanager.vmem-pmem-ratio";

  private ContainerCheck() {}

  static void check(List<SolverSpec> solvers, Settings settings) {
    List<Footprint> programs =
        solvers.stream().flatMap(solver -> solver.footprint().stream()).toList();
    if (!settings.hasContainers() || programs.isEmpty()) {
      return;
    }
    long tasks = settings.maxTasksPerExecutor();
    long resident = programs.stream().mapToLong(Footprint::residentMib).max().orElseThrow();
    long needed = EXECUTOR_OVERHEAD_MIB + tasks * resident;
    if (needed > settings.executorOverheadMib()) {
      throw new BadInputException(
          "An executor runs %s at a time, and each may use %s MiB, but its container has only %s MiB beside the heap. Give spark-submit --conf spark.executor.memoryOverhead=%sm, or lower --memory-limit."
              .formatted(
                  Text.count(tasks, "program"),
                  Text.count(resident),
                  Text.count(settings.executorOverheadMib()),
                  needed));
    }
    if (settings.isYarn()) {
      long virtual = programs.stream().mapToLong(Footprint::virtualMib).max().orElseThrow();
      checkVirtualMemory(tasks * virtual, settings);
    }
  }

  /** YARN may also limit a container's address space to a multiple of its size. */
  private static void checkVirtualMemory(long ofPrograms, Settings settings) {
    Configuration yarn = settings.hadoop();
    yarn.addResource("yarn-site.xml");
    long heap = settings.executorBytes() >> 20;
    long reserved = heap + EXECUTOR_RESERVED_MIB + ofPrograms;
    long needed = (long) Math.ceil((double) reserved / yarn.getDouble(VIRTUAL_RATIO, 2.1)) - heap;
    if (checksVirtualMemory(yarn) && needed > settings.executorOverheadMib()) {
      throw new BadInputException(
          "YARN's check of virtual memory would kill an executor, which with its programs reserves up to %s MiB of address space. Turn %s off on the nodes, and give spark-submit --conf spark.hadoop.%2$s=false. Or give it --conf spark.executor.memoryOverhead=%sm."
              .formatted(Text.count(reserved), VIRTUAL_CHECK, needed));
    }
  }

  /** By default a node leaves all limits to cgroups, and then makes no check of its own. */
  private static boolean checksVirtualMemory(Configuration yarn) {
    return yarn.getBoolean(VIRTUAL_CHECK, true)
        && (!yarn.getBoolean("yarn.nodemanager.resource.memory.enforced", true)
            || yarn.getBoolean("yarn.nodemanager.elastic-memory-control.enabled", false));
  }
}
