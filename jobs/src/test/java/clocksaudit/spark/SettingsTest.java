package clocksaudit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.SharedSpark;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {

  @ParameterizedTest
  @CsvSource({"spark.task.cpus=0.5, 4", "spark.task.cpus=2, 1", "spark.default.parallelism=500, 2"})
  void theJobKeepsTheUsersSettingAndStillKnowsHowManyTasksRunAtOnce(String setting, int tasks)
      throws IOException {
    String[] parts = setting.split("=", -1);
    Settings settings = new Settings(Map.of("spark.master", "local[2]", parts[0], parts[1]));
    SharedSpark.stop();
    Application application = Application.current();
    try (Cluster cluster =
        new Cluster(application, settings, new Interruption(), SharedSpark.quietProgress())) {
      cluster.connect("test");
      assertThat(cluster.cores()).isEqualTo(tasks);
      assertThat(cluster.executorsRunSeveralTasks()).isEqualTo(tasks > 1);
    } finally {
      application.finish(0);
    }
    assertThat(settings.spark().get(parts[0])).isEqualTo(parts[1]);
  }

  @ParameterizedTest
  @CsvSource({
    "yarn, spark.task.cpus=1, 1",
    "yarn, spark.task.cpus=0.5, 2",
    "k8s://https://localhost, spark.executor.cores=4, 4",
    "spark://localhost:7077, spark.cores.max=3, 3",
    "spark://localhost:7077, spark.task.cpus=1, 2147483647"
  })
  void theTasksOfAnExecutorFollowFromTheSettings(String master, String setting, int tasks)
      throws IOException {
    String[] parts = setting.split("=", -1);
    assertThat(
            new Settings(Map.of("spark.master", master, parts[0], parts[1])).maxTasksPerExecutor())
        .isEqualTo(tasks);
  }
}
