package clocksaudit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.report.view.TerminalView;
import clocksaudit.store.Draft;
import clocksaudit.store.Journal;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides whether a run goes on with the work in its draft, and tells how a later one can. */
record Resumption(
    Draft draft,
    AuditOptions common,
    List<AuditOptions> plans,
    Job.Output output,
    Progress progress) {
  /** Refuses to lose earlier work unasked, or to mix it with other work. It changes nothing. */
  void checkEarlierWork() throws IOException {
    draft.checkOutput();
    if (!hasWork() || (output.overwrite() && !output.resume())) {
      return;
    }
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
      Map<String, String> before = journal(i).subject();
      Map<String, String> now = plans.get(i).subject();
      Stream.concat(before.keySet().stream(), now.keySet().stream())
          .filter(key -> !before.isEmpty() && !Objects.equals(before.get(key), now.get(key)))
          .forEach(changed::add);
    }
    if (!changed.isEmpty()) {
      throw new BadInputException(
          "The unfinished audit for %s cannot be resumed, because %s changed. Undo that, or start again with --overwrite in place of --resume."
              .formatted(draft.target(), Text.list(List.copyOf(changed), "and")));
    }
  }

  /** A journal for each plan. Unless the run resumes, this is where earlier work is removed. */
  List<Journal> journals() throws IOException {
    if (!output.resume() || !hasWork()) {
      draft.clear();
    }
    List<Journal> journals = IntStream.range(0, plans.size()).mapToObj(this::journal).toList();
    for (int i = 0; i < plans.size(); i++) {
      // Without a record of what they were for, a journal's entries cannot be trusted.
      if (journals.get(i).subject().isEmpty()) {
        journals.get(i).begin(plans.get(i).subject());
      }
    }
    return journals;
  }

  private Journal journal(int index) {
    return new Journal(draft.journals().child(Integer.toString(index)), common.scope().solutions());
  }

  /** Tells this job from any with other solvers or options. */
  String fingerprint() {
    String subjects = plans.stream().map(plan -> new TreeMap<>(plan.subject())).toList().toString();
    return UUID.nameUUIDFromBytes(subjects.getBytes(UTF_8)).toString();
  }

  boolean hasWork() throws IOException {
    for (String name : draft.journals().list().keySet()) {
      if (new Journal(draft.journals().child(name), false).hasWork()) {
        return true;
      }
    }
    return false;
  }

  /** For a run that ends without a report: says what it has found, and which command resumes it. */
  void tellHowToGoOn(List<Audit> audits) {
    try {
      draft.checkHeld();
      for (Audit audit : audits) {
        tellFindings(audit.solver());
      }
      if (hasWork()) {
        CommandArguments again =
            common.arguments().with("--output", draft.target().toString()).with("--resume", null);
        progress.note("To go on from here, run:\n  " + Text.printable(again.text()));
      }
    } catch (IOException | RuntimeException ignored) {
      // The run's own failure is what the user must hear of. The draft is kept either way.
    }
  }

  private void tellFindings(SolverAudit audit) throws IOException {
    Tally tally = audit.tally();
    List<PlacedMismatch> unreported =
        audit.unreported().stream().map(Journal.Evidence::failure).toList();
    if (tally.states() > 0 || !unreported.isEmpty()) {
      progress.note(
          "%s so far: %s in %s. This is no verdict on the rest."
              .formatted(
                  Text.brief(audit.plan().solver().label(), 60),
                  Text.count(tally.mismatches() + unreported.size(), "mismatch"),
                  Text.count(tally.states() + unreported.size(), "state")));
      Stream.concat(tally.simplest().stream(), unreported.stream())
          .limit(1)
          .forEach(
              failure -> progress.note(TerminalView.line(common.problem(), failure.mismatch())));
    }
  }
}
