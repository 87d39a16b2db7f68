package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Many solvers in one job: a report for each, one table, and the tests that catch those that fail.
 *
 * @param solvers all of them in order, whether they compiled or not
 * @param unbuilt the grades of those that could not be built
 */
public record GradeJob(
    AuditOptions common,
    List<String> solvers,
    Map<String, Grades.Grade> unbuilt,
    List<Grades.Skipped> skipped)
    implements Product<Grades> {

  @Override
  public boolean requiresEdgeStates() {
    return true;
  }

  @Override
  public Grades conclude(Session session, List<Audit> audits)
      throws IOException, InterruptedException {
    String problem = common.problem().name();
    Map<String, Grades.Grade> grades = new HashMap<>(unbuilt);
    Map<String, Report> reports = new LinkedHashMap<>();
    for (Audit audit : audits) {
      String solver = audit.label();
      session.progress().about(solver);
      SolverAudit.Conclusion conclusion = audit.solver().conclude();
      if (conclusion instanceof SolverAudit.Conclusion.Reached verdict) {
        Report report = audit.report(verdict, session.draft().target() + "/" + folder(solver));
        reports.put(solver, report);
        grades.put(solver, Grades.Grade.of(problem, report.summary(), folder(solver)));
      } else {
        String why = ((SolverAudit.Conclusion.None) conclusion).why().message();
        grades.put(
            solver, Grades.Grade.withoutReport(problem, solver, Grades.Verdict.NOT_GRADED, why));
      }
    }
    session.progress().about(null);
    return new Grades(
        solvers.stream().map(grades::get).toList(),
        tests(session, audits, reports),
        skipped,
        reports);
  }

  @Override
  public Grades read(Folder folder) throws IOException {
    return Grades.read(folder);
  }

  /** The verdicts are known by now, so a search that fails costs only the tests. */
  private static List<Grades.Test> tests(
      Session session, List<Audit> audits, Map<String, Report> reports)
      throws InterruptedException {
    List<Audit> failed =
        audits.stream().filter(audit -> audit.solver().tally().mismatches() > 0).toList();
    try {
      return failed.isEmpty()
          ? List.of()
          : new TestSearch(
                  session,
                  failed,
                  failed.stream().map(audit -> requireNonNull(reports.get(audit.label()))).toList())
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
      Report report = grades.reports().get(audit.label());
      if (report != null) {
        audit.write(report, folder.child(folder(audit.label())));
      }
    }
    FileList.seal(folder);
  }
}
