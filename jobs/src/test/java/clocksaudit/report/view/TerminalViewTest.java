package clocksaudit.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.report.Report;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.LengthRow;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class TerminalViewTest {
  @Test
  void theHistogramsColumnsStayAlignedForCountsInTheBillions() throws Exception {
    Report stored =
        Report.read(HadoopFolder.named("src/test/reports/0.2.0-report", new Configuration()));
    long many = 9_075_135_300L;
    List<LengthRow> lengths = List.of(new LengthRow(0, 1, 1, 0), new LengthRow(1, many, many, 0));
    assertThat(
            TerminalView.of(
                new Report(stored.summary(), lengths, List.of(), List.of(), List.of()), null))
        .contains(
            "Length        States       Answers    Mismatches\n",
            "     0             1             1             0  #\n",
            "     1 9,075,135,300 9,075,135,300             0  ###");
  }
}
