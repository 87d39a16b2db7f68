package clocksaudit.grade;

import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.JobContext;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.program.trial.TestCandidates;
import clocksaudit.tally.Attempt;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The task that finds out which solvers failed on which states, in one block of positions. A task
 * holds one block at a time, so its memory does not grow with the number of mismatches.
 *
 * @param attempts for each solver that failed in the block, its attempts that reach into it
 */
record FailureBlock(Range positions, Map<Integer, List<Attempt>> attempts) implements Serializable {
  private static final long SIZE = 1 << 16;

  /** The blocks in which any of these solvers has failed. */
  static List<FailureBlock> of(List<SolverAudit> audits) {
    Map<Long, FailureBlock> blocks = new TreeMap<>();
    for (SolverAudit audit : audits) {
      for (Attempt attempt : audit.ledger().attempts()) {
        if (attempt.mismatches() == 0) {
          continue;
        }
        Slice judged = attempt.judged();
        for (long from = judged.from() / SIZE * SIZE; from < judged.to(); from += SIZE) {
          Range positions = new Range(from, Math.min(from + SIZE, audit.order().size()));
          blocks
              .computeIfAbsent(from, none -> new FailureBlock(positions, new TreeMap<>()))
              .attempts
              .computeIfAbsent(audit.index(), none -> new ArrayList<>())
              .add(attempt);
        }
      }
    }
    return List.copyOf(blocks.values());
  }

  /** The states that are worth trying as tests, each with the solvers that failed on it. */
  Map<Long, BitSet> candidates(JobContext context) throws IOException {
    Map<Long, BitSet> failing = new HashMap<>();
    for (long state : context.order().states(positions.from(), positions.to())) {
      failing.put(state, new BitSet());
    }
    for (Map.Entry<Integer, List<Attempt>> solver : attempts.entrySet()) {
      context
          .journals()
          .get(solver.getKey())
          .forEachFailedState(
              solver.getValue(),
              state -> {
                BitSet solvers = failing.get(state);
                if (solvers != null) {
                  solvers.set(solver.getKey());
                }
              });
    }
    failing.values().removeIf(BitSet::isEmpty);
    return TestCandidates.worthKeeping(context.referee(), failing);
  }
}
