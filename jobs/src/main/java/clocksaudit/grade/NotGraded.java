package clocksaudit.grade;

import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The rows that have no verdict for one cause, as printable text.
 *
 * @param rows each row's name, with what is particular to it
 */
record NotGraded(String cause, List<String> rows) {
  static final String NEXT_STEP =
      "To grade more students, check that --entry names the file that you asked for, and run";

  /** The cause is the first line of a row's diagnosis. The largest group comes first. */
  static List<NotGraded> of(Grades grades) {
    Map<String, List<String>> byCause = new LinkedHashMap<>();
    List<ClassRow> named = ClassRow.of(grades);
    for (int i = 0; i < named.size(); i++) {
      Grades.Line line = grades.grades().get(i).line();
      if (line.verdict() == Grades.Verdict.NOT_GRADED) {
        List<String> said = Text.lines(line.diagnosis());
        byCause
            .computeIfAbsent(said.get(0), cause -> new ArrayList<>())
            .add(named.get(i).name() + (said.size() > 1 ? ": " + said.get(1) : ""));
      }
    }
    return byCause.entrySet().stream()
        .map(group -> new NotGraded(group.getKey(), group.getValue()))
        .sorted(Comparator.comparingInt(group -> -group.rows.size()))
        .toList();
  }

  /** The command that would grade more of those rows, if there is one. */
  static Optional<String> nextCommand(Grades grades) {
    return grades.grades().stream()
        .map(Grades.Grade::nextCommand)
        .filter(Objects::nonNull)
        .findFirst();
  }
}
