package clocksaudit.job;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.program.command.Command;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerCheckTest {
  private static final String CHECKED = " hadoop.yarn.nodemanager.resource.memory.enforced=false";

  @TempDir Path folder;

  private void check(Integer memoryMib, String settings) throws Exception {
    Command command = Command.of(List.of("true"), folder, memoryMib, List.of());
    Map<String, String> given = new HashMap<>();
    for (String setting : settings.split(" ", -1)) {
      given.put("spark." + setting.replaceFirst("=.*", ""), setting.replaceFirst(".*=", ""));
    }
    ContainerCheck.check(
        List.of(new ProgramSolver(command, Duration.ZERO, false)), new Settings(given));
  }

  @ParameterizedTest
  @CsvSource({
    "master=yarn, 1384",
    "master=yarn executor.cores=4 task.cpus=2 executor.memory=20g, 2384",
    "master=k8s://https://localhost executor.cores=3, 3384",
    "master=yarn executor.memoryOverhead=1384" + CHECKED + ", 1403"
  })
  void theOverheadThatItAsksForIsTheLeastThatIsEnough(String settings, int needed)
      throws Exception {
    String overhead = "executor.memoryOverhead=";
    assertThatThrownBy(() -> check(1000, settings))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(overhead + needed + "m");
    assertThatThrownBy(() -> check(1000, settings + " " + overhead + (needed - 1)))
        .isInstanceOf(BadInputException.class);
    check(1000, settings + " " + overhead + needed);
  }

  @ParameterizedTest
  @CsvSource({
    "1000, master=spark://localhost:7077",
    "1000, master=k8s://https://localhost executor.memory=4g executor.memoryOverheadFactor=0.5",
    ", master=yarn"
  })
  void nothingIsRefusedWithoutAContainerWithRoomOrWithoutALimit(Integer limit, String settings) {
    assertThatCode(() -> check(limit, settings)).doesNotThrowAnyException();
  }
}
