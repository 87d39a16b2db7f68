package clocksaudit.job;

/** One solver of a job: the driver's record of it, and what the executors are sent. */
record ScheduledSolver(SolverAudit audit, SliceTask task) {
  String label() {
    return audit.solver().label();
  }
}
