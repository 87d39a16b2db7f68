package clocksaudit.job;

import clocksaudit.job.spec.Destination;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.store.AuditKey;
import clocksaudit.store.Draft;
import clocksaudit.store.OutputFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Decides what a run does with the audit that its output already holds, by --resume and
 * --overwrite. It changes no file.
 */
record Restart<T>(
    OutputFolder output,
    Destination destination,
    AuditIdentity identity,
    List<SolverSpec> solvers,
    JobOutput<T> jobOutput) {
  private static final int MAX_DIFFERENCES_NAMED = 5;

  /** What the run is to do. */
  sealed interface Decision<T> {}

  /** The output holds the same audit, finished. */
  record UseStored<T>(T outcome) implements Decision<T> {}

  /** The output holds the same audit, unfinished. */
  record GoOn<T>() implements Decision<T> {}

  /**
   * The run judges every state itself.
   *
   * @param reason for the log
   * @param dropsUnfinished whether an unfinished audit has to make way
   */
  record Start<T>(String reason, boolean dropsUnfinished) implements Decision<T> {}

  /**
   * For an output whose draft this run holds.
   *
   * @throws BadInputException if the options do not allow for what is there
   */
  Decision<T> decide(Draft draft) throws IOException {
    // A draft without work matters only beside a report, whose verdict it makes out of date.
    boolean isUnfinished =
        !output.hasPublishedDraft()
            && (draft.hasWork() || (output.hasReport() && output.keyOfDraft().isPresent()));
    return isUnfinished ? forUnfinished() : decideWithoutDraft();
  }

  /** The same, for an output that holds no unfinished audit. */
  Decision<T> decideWithoutDraft() throws IOException {
    if (!destination.resume() || !output.hasReport()) {
      checkOutput(destination.overwrite() || output.isHalfPublished());
      return new Start<>(
          output.hasReport() ? "--overwrite replaces its report" : "it holds no audit", false);
    }
    String why = whyAnother(output.keyOfReport(), identity.ofFinished()).orElse(null);
    if (why == null) {
      try {
        T stored = jobOutput.read(output.folder());
        why = jobOutput.whyUnrepeatable(stored, solvers).orElse(null);
        // A run that was killed just after publishing has yet to give its verdict.
        if (why == null || output.hasPublishedDraft()) {
          return new UseStored<>(stored);
        }
      } catch (BadInputException damaged) {
        why = "the report is damaged";
      }
    }
    if (!destination.overwrite()) {
      throw new BadInputException(
          "The finished audit in %s cannot be reused, because %s. Add --overwrite to replace it, or choose another --output."
              .formatted(output.folder(), why));
    }
    checkOutput(true);
    return new Start<>("it holds another finished audit: " + why, false);
  }

  private Decision<T> forUnfinished() throws IOException {
    if (!destination.resume() && !destination.overwrite()) {
      throw new BadInputException(
          "There is an unfinished audit for %s. Add --resume to continue it, or start again with --overwrite."
              .formatted(output.folder()));
    }
    // An unfinished audit is beside a report only if it was begun in order to replace it.
    checkOutput(true);
    if (!destination.resume()) {
      return new Start<>("--overwrite replaces its unfinished audit", true);
    }
    Optional<String> why = whyAnother(output.keyOfDraft(), identity.ofUnfinished());
    if (why.isEmpty()) {
      return new GoOn<>();
    } else if (!destination.overwrite()) {
      throw new BadInputException(
          "The unfinished audit for %s cannot be resumed, because %s. Add --overwrite to start again."
              .formatted(output.folder(), why.get()));
    }
    return new Start<>("it holds another unfinished audit: " + why.get(), true);
  }

  /** Why the audit that has stored the first key is not this one, if it is not. */
  private Optional<String> whyAnother(Optional<AuditKey> before, AuditKey now) {
    if (!solvers.stream().allMatch(SolverSpec::isIdentified)) {
      return Optional.of("the driver cannot check that the command's files are unchanged");
    } else if (before.isEmpty()) {
      return Optional.of("an earlier release of clocks-audit made it");
    }
    List<String> parts = now.differences(before.get());
    List<String> named = new ArrayList<>(parts.stream().limit(MAX_DIFFERENCES_NAMED).toList());
    if (parts.size() > named.size()) {
      named.add(Text.count(parts.size() - named.size()) + " more");
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(Text.list(named, "and") + " changed");
  }

  private void checkOutput(boolean mayReplaceReport) throws IOException {
    Optional<String> refusal = output.refusal(mayReplaceReport);
    if (refusal.isPresent()) {
      throw new BadInputException(refusal.get());
    }
  }
}
