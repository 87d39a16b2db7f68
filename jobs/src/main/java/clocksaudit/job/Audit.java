package clocksaudit.job;

import clocksaudit.diagnosis.Diagnosis;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Bfs;
import clocksaudit.referee.Distances;
import clocksaudit.report.Findings;
import clocksaudit.report.Folder;
import clocksaudit.report.Summary;
import clocksaudit.slice.Ledger;
import clocksaudit.slice.Selection;
import clocksaudit.tally.Tally;
import java.time.Duration;
import java.time.Instant;
import org.apache.spark.broadcast.Broadcast;

/** The audit, from the puzzle to the findings. */
record Audit(Plan plan, Cluster cluster, Progress progress, Seams seams) {

  Findings run(Folder attempts, Instant startedAt) throws InterruptedException {
    Puzzle puzzle = plan.puzzle();
    progress.begin("Searching for distances", puzzle.states());
    Distances distances = seams.distances(Bfs.search(puzzle, progress::reach));
    Broadcast<Distances> shared = cluster.broadcast(distances);
    CertificateJob.run(cluster, puzzle, shared);

    Selection selection = new Selection(puzzle.states(), distances.edgeStates(), plan.states());
    Ledger ledger = new Ledger(puzzle, selection, plan.stopAfter());
    SliceTask task = new SliceTask(plan, shared, selection, attempts, cluster.shippedFiles());
    SliceJob judging = new SliceJob(cluster, task, ledger, progress);
    judging.run("Judging edge states", selection.edgeSlices(cluster.cores()));
    boolean hopeless = ledger.failsEveryOneMoveState(distances);
    if (!hopeless && !ledger.hasEnoughMismatches()) {
      int slices = plan.sliceCount(cluster.cores(), ledger.timePerState());
      judging.runAfterEdges("Judging slices", seams.slices(selection.slices(slices)));
    }
    ledger.checkCoverage(hopeless || ledger.hasEnoughMismatches());

    Tally tally = ledger.tally();
    CensusJob census = new CensusJob(cluster, task, ledger.receipts());
    Diagnosis diagnosis =
        hopeless
            ? Diagnosis.ofFirstMoves(plan.solver(), tally, census)
            : Diagnosis.of(puzzle, tally, census);
    return new Findings(
        puzzle,
        plan.solver(),
        summary(tally, diagnosis, startedAt),
        tally,
        ledger.receipts(),
        diagnosis.judged());
  }

  private Summary summary(Tally tally, Diagnosis diagnosis, Instant startedAt) {
    Puzzle puzzle = plan.puzzle();
    long elapsedMs = Duration.between(startedAt, Instant.now()).toMillis();
    return Summary.of(
        new Summary.Subject(
            puzzle.name(), puzzle.columns(), plan.solver().label(), plan.anyShortest()),
        new Summary.States(puzzle.states(), plan.states(), tally.states(), tally.solvableStates()),
        tally,
        diagnosis.text(),
        new Summary.Origin(startedAt, elapsedMs, Job.VERSION, cluster.sparkVersion()));
  }
}
