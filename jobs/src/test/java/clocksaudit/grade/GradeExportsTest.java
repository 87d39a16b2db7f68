package clocksaudit.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradeExportsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      =1+1.c     | "'=1+1.c"
      -a.c       | "'-a.c"
      ~ @a.c~    | "' @a.c"
      a;+b,"c".c | "a;'+b,""c"".c"
      a-b.c      | "a-b.c"
      """)
  void aSpreadsheetTakesNoNameForAFormula(String name, String cell) {
    Grades grades =
        new Grades(
            List.of(
                new Grades.Grade(
                    1,
                    "p",
                    Grades.Line.withoutReport(name, Grades.Verdict.NOT_COMPILED, ""),
                    null,
                    null)),
            List.of(),
            List.of(),
            List.of(),
            Map.of());
    assertThat(GradeExports.csv(grades).lines())
        .last()
        .isEqualTo(cell + ",not_compiled,false,0,0,,,\"\",,,,,,,");
  }
}
