package clocksaudit.job;

import clocksaudit.audit.Failure;
import clocksaudit.audit.Tally;
import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.report.Printout;
import clocksaudit.store.Attempt;
import clocksaudit.store.Draft;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides whether a run goes on with the work in its draft, and leaves its own for a later one. */
record Resumption(Draft draft, Plan common, List<Plan> plans, Progress progress) {
  /**
   * A journal for each plan. Refuses to lose earlier work unasked, or to mix it with other work.
   */
  List<Journal> journals(Job.Output output) throws IOException {
    List<Journal> journals = IntStream.range(0, plans.size()).mapToObj(this::journal).toList();
    // Whatever goes wrong from here on, earlier work stays until it is known to be unwanted.
    draft.keep(true);
    if (hasWork() && (output.resume() || !output.overwrite())) {
      checkSame(journals, output);
      return journals;
    }
    draft.keep(false);
    draft.journals().delete();
    for (int i = 0; i < plans.size(); i++) {
      journals.get(i).begin(plans.get(i).subject());
    }
    return journals;
  }

  private Journal journal(int index) {
    return new Journal(draft.journals().child(Integer.toString(index)), common.scope().solutions());
  }

  private boolean hasWork() throws IOException {
    for (String name : draft.journals().list().keySet()) {
      if (new Journal(draft.journals().child(name), false).hasWork()) {
        return true;
      }
    }
    return false;
  }

  private void checkSame(List<Journal> journals, Job.Output output) throws IOException {
    if (!output.resume()) {
      throw new BadInputException(
          "There is an unfinished audit for %s. Go on with it by --resume, or start again with --overwrite."
              .formatted(draft.target()));
    }
    Set<String> changed = new LinkedHashSet<>();
    if (draft.journals().list().size() != plans.size()) {
      changed.add("the list of solvers");
    }
    for (int i = 0; i < plans.size() && changed.isEmpty(); i++) {
      Map<String, String> before = journals.get(i).subject();
      Map<String, String> now = plans.get(i).subject();
      if (before.isEmpty()) {
        // Without a record of what they were for, its entries cannot be trusted.
        journals.get(i).begin(now);
      } else {
        Stream.concat(before.keySet().stream(), now.keySet().stream())
            .filter(key -> !Objects.equals(before.get(key), now.get(key)))
            .forEach(changed::add);
      }
    }
    if (!changed.isEmpty()) {
      throw new BadInputException(
          "The unfinished audit for %s cannot be resumed, because %s changed. Undo that, or start again with --overwrite in place of --resume."
              .formatted(draft.target(), Text.list(List.copyOf(changed), "and")));
    }
  }

  /**
   * For a run that ends without a report. It keeps the draft if real work is in it, and says so.
   */
  void keepWork(List<Audit> audits) {
    try {
      draft.checkHeld();
      for (Audit audit : audits) {
        tellFindings(audit);
        if (audit.millisSpent() >= Books.WORTH_KEEPING.toMillis()
            || audit.task().get().journal().hasWork()) {
          audit.books().save();
        }
      }
    } catch (IOException | RuntimeException ignored) {
      // The run's own failure is what the user must hear of. What was saved before still counts.
    }
    try {
      draft.checkHeld();
      if (hasWork()) {
        draft.keep(true);
        Invocation again =
            common.invocation().with("--output", draft.target().toString()).with("--resume", null);
        progress.note("To go on from here, run:\n  " + Text.printable(again.text()));
      }
    } catch (IOException | RuntimeException unknown) {
      draft.keep(true);
    }
  }

  private void tellFindings(Audit audit) throws IOException {
    Tally tally = audit.books().ledger().tally();
    List<Failure> failures = new ArrayList<>(tally.simplest());
    List<Attempt.Sighting> unreported = audit.books().unreported();
    unreported.forEach(sighting -> failures.add(sighting.failure()));
    if (tally.states() > 0 || !failures.isEmpty()) {
      progress.note(
          "%s so far: %s in %s. This is no verdict on the rest."
              .formatted(
                  Text.brief(audit.plan().solver().label(), 60),
                  Text.count(tally.mismatches() + unreported.size(), "mismatch"),
                  Text.count(tally.states() + unreported.size(), "state")));
      failures.stream()
          .limit(1)
          .forEach(failure -> progress.note(Printout.line(common.problem(), failure.mismatch())));
    }
  }
}
