package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.audit.Quota;
import clocksaudit.message.Text;
import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Many solvers in one job: a report for each, one table, and the tests that catch those that fail.
 *
 * @param solvers all of them in order, whether they compiled or not
 * @param notCompiled why each that did not compile did not
 */
public record Grading(
    Plan common,
    List<String> solvers,
    Map<String, String> notCompiled,
    List<Grades.Skipped> skipped)
    implements Product<Grades> {

  private static final Duration LEAST_SHARE = Duration.ofSeconds(1);

  @Override
  public Grades judge(Session session, List<Audit> audits)
      throws IOException, InterruptedException {
    long end = common.scope().deadline(millisSpent(audits));
    List<Audit> open = audits;
    do {
      shareOut(session, open, end);
      open = open.stream().filter(Audit::isOutOfTime).toList();
    } while (!open.isEmpty()
        && (end - System.currentTimeMillis()) / open.size() > LEAST_SHARE.toMillis());
    for (Audit audit : audits) {
      session.progress().about(audit.plan().solver().label());
      audit.judgeUntilVerdict();
    }
    Map<String, Report> reports = new LinkedHashMap<>();
    for (Audit audit : audits) {
      String solver = audit.plan().solver().label();
      session.progress().about(solver);
      reports.put(solver, audit.report(session.draft().target() + "/" + folder(solver)));
    }
    session.progress().about(null);
    return new Grades(
        solvers.stream().map(solver -> grade(solver, reports.get(solver))).toList(),
        tests(session, audits, reports),
        skipped,
        reports);
  }

  /**
   * Each gets time to make its total the same as the others'. What one does not need goes to the
   * rest.
   */
  private static void shareOut(Session session, List<Audit> audits, long end)
      throws IOException, InterruptedException {
    for (int i = 0; i < audits.size(); i++) {
      Audit audit = audits.get(i);
      long now = System.currentTimeMillis();
      List<Audit> waiting = audits.subList(i, audits.size());
      session.progress().about(audit.plan().solver().label());
      audit.judge(
          end == Quota.UNLIMITED
              ? end
              : Math.min(
                  end,
                  now + (end - now + millisSpent(waiting)) / waiting.size() - audit.millisSpent()));
      session.draft().checkHeld();
      audit.books().save();
    }
  }

  private static long millisSpent(List<Audit> audits) {
    return audits.stream().mapToLong(Audit::millisSpent).sum();
  }

  private Grades.Grade grade(String solver, @Nullable Report report) {
    return report == null
        ? Grades.Grade.notCompiled(
            common.problem().name(), solver, requireNonNull(notCompiled.get(solver)))
        : Grades.Grade.of(common.problem().name(), report.summary(), folder(solver));
  }

  /** The verdicts are known by now, so a search that fails costs only the tests. */
  private static List<Grades.Test> tests(
      Session session, List<Audit> audits, Map<String, Report> reports)
      throws InterruptedException {
    List<Audit> failed =
        audits.stream().filter(audit -> audit.books().ledger().tally().mismatches() > 0).toList();
    try {
      return failed.isEmpty()
          ? List.of()
          : new TestSearch(
                  session,
                  failed,
                  failed.stream()
                      .map(audit -> requireNonNull(reports.get(audit.plan().solver().label())))
                      .toList())
              .run();
    } catch (IOException | RuntimeException e) {
      session.progress().note("The search for tests was cut short: " + Text.reason(e));
      return List.of();
    }
  }

  /** The number keeps apart files of one name. */
  private String folder(String solver) {
    return "solvers/%02d-%s"
        .formatted(solvers.indexOf(solver) + 1, Text.plain(new File(solver).getName()));
  }

  @Override
  public void write(Grades grades, List<Audit> audits, Folder folder) throws IOException {
    grades.write(folder.create());
    for (Audit audit : audits) {
      String solver = audit.plan().solver().label();
      audit.write(requireNonNull(grades.reports().get(solver)), folder.child(folder(solver)));
    }
    FileList.seal(folder);
  }
}
