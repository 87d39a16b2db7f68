package clocksaudit.job;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.OptionList;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.store.AuditKey;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The one definition of when two audits are the same: they have the same problem, solvers, options,
 * labels and build of the tool.
 *
 * @param ofFinished the key that a report stores
 */
record AuditIdentity(AuditKey ofFinished) {
  static AuditIdentity of(Audit job, List<SolverSpec> solvers, JobOutput<?> output)
      throws IOException {
    AuditOptions options = job.options();
    Map<String, String> parts =
        new HashMap<>(
            job.commands()
                .withAllOptions(options, options.scope().budget(), job.destination())
                .compared());
    parts.put("the build of clocks-audit", job.build());
    parts.put("the subcommand", job.commands().command());
    parts.put(
        "the order of the states (a --time-budget shuffles them)",
        Boolean.toString(solvers.stream().allMatch(options::suitsPlainOrder)));
    parts.putAll(output.identity(solvers));
    return new AuditIdentity(AuditKey.of(parts));
  }

  /** The key that a draft stores. An unfinished audit may go on with another time budget. */
  AuditKey ofUnfinished() {
    return ofFinished.without(OptionList.TIME_BUDGET);
  }
}
