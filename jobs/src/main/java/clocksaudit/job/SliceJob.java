package clocksaudit.job;

import clocksaudit.message.BadInputException;
import clocksaudit.message.UnfinishedException;
import clocksaudit.report.Printout;
import clocksaudit.slice.Ledger;
import clocksaudit.slice.Slice;
import java.util.List;

/** Has slices judged, enters them in the ledger, and shows the first mismatches as they come. */
record SliceJob(Cluster cluster, SliceTask task, Ledger ledger, Progress progress) {
  private static final int MISMATCHES_SHOWN = 3;

  void run(String name, List<Slice> slices) throws InterruptedException {
    cluster.run(name, slices, task, this::receive, ledger::hasEnoughMismatches);
  }

  /** By now the program has been seen to start, so a failure to start it is not bad input. */
  void runAfterEdges(String name, List<Slice> slices) throws InterruptedException {
    try {
      run(name, slices);
    } catch (BadInputException e) {
      throw new UnfinishedException("In mid-run: " + e.getMessage(), e);
    }
  }

  private void receive(SliceTask.Result result) {
    long room = Math.max(0, MISMATCHES_SHOWN - ledger.tally().mismatches());
    result.tally().simplest().stream().limit(room).map(Printout::line).forEach(progress::note);
    ledger.add(result.receipt(), result.tally());
  }
}
