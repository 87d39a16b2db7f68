package clocksaudit.grade;

import static java.util.stream.Collectors.joining;

import clocksaudit.program.project.Unpacker;
import clocksaudit.report.view.SummaryText;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the printout and the pages all say of a class, as printable text. */
final class GradesText {
  private GradesText() {}

  static String verdict(Grades.Line line) {
    return line.verdict() == Grades.Verdict.PASSED && !line.complete()
        ? SummaryText.SAMPLE_PASSED
        : line.verdict().toString().toUpperCase(Locale.ROOT).replace('_', ' ');
  }

  static String headline(Grades grades) {
    Map<Grades.Verdict, Long> counts =
        grades.lines().stream()
            .collect(
                Collectors.groupingBy(Grades.Line::verdict, TreeMap::new, Collectors.counting()));
    long sampled =
        grades.lines().stream()
            .filter(line -> line.verdict() == Grades.Verdict.PASSED && !line.complete())
            .count();
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (verdict, count) ->
            parts.add(
                Text.count(count)
                    + switch (verdict) {
                      case PASSED ->
                          " passed"
                              + (sampled == 0
                                  ? ""
                                  : " (%s on a sample)"
                                      .formatted(
                                          sampled == count
                                              ? "only"
                                              : Text.count(sampled) + " only"));
                      case FAILED -> " failed";
                      case NOT_COMPILED -> " did not compile";
                      case NOT_GRADED -> " could not be graded";
                    }));
    return "Of %s, %s."
        .formatted(
            Text.count(
                grades.lines().size(),
                grades.lines().get(0).student() == null ? "solver" : "student"),
            Text.list(parts, "and"));
  }

  /** How the names of the students were read, or nothing. */
  static String layouts(Grades grades) {
    return grades.layouts().stream().map(Grades.LayoutUsed::layout).collect(joining(", "));
  }

  /** The solvers that failed their audit, but none of the tests. */
  static List<String> uncaught(Grades grades) {
    Set<String> caught =
        grades.tests().stream().flatMap(test -> test.catches().lines()).collect(Collectors.toSet());
    return grades.lines().stream()
        .filter(line -> line.verdict() == Grades.Verdict.FAILED)
        .map(line -> Text.printable(line.solver()))
        .filter(solver -> !caught.contains(solver))
        .toList();
  }

  /**
   * Files that are no sources are many, and just counted. The table of skipped files has them all.
   */
  static List<String> skipped(Grades grades) {
    List<String> lines =
        new ArrayList<>(
            grades.skipped().stream()
                .filter(file -> !file.reason().equals(Unpacker.NOT_A_SOURCE))
                .map(file -> Text.printable(file.path()) + ": " + file.reason())
                .toList());
    int others = grades.skipped().size() - lines.size();
    if (others > 0) {
      lines.add(Text.count(others, "file") + " in no known language");
    }
    return lines;
  }
}
