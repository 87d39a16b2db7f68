package clocksaudit.store;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;

/** Has several runs go for one output at the same instant, again and again. */
final class Race {
  private static final int RUNNERS = 3;
  private static final int ROUNDS = 6;

  private Race() {}

  static void assertOneWholeReportIsLeft(String parent, boolean overwrite) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(RUNNERS);
    Configuration hadoop = new Configuration();
    for (int round = 0; round < ROUNDS; round++) {
      String output = parent + "/report-" + (overwrite ? 0 : round);
      CyclicBarrier step = new CyclicBarrier(RUNNERS);
      List<Callable<String>> runners = new ArrayList<>();
      for (int runner = 0; runner < RUNNERS; runner++) {
        String name = round + "-" + runner;
        runners.add(() -> publish(output, overwrite, name, step));
      }
      List<String> winners = new ArrayList<>();
      for (Future<String> result : threads.invokeAll(runners)) {
        Optional.ofNullable(result.get()).ifPresent(winners::add);
      }
      HadoopFolder report = HadoopFolder.named(output, hadoop);
      assertThat(FileList.damage(report)).isEmpty();
      assertThat(FileList.foreign(report)).isEmpty();
      assertThat(winners).containsExactly(report.list().firstKey());
      assertThat(report.parent().list().keySet()).noneMatch(name -> name.startsWith("."));
    }
    threads.shutdown();
  }

  private static String publish(String output, boolean overwrite, String name, CyclicBarrier step)
      throws Exception {
    step.await();
    Draft opened = null;
    try {
      opened = Draft.open(new OutputFolder(HadoopFolder.named(output, new Configuration())));
    } catch (BadInputException refused) {
      // Another run holds the draft.
    }
    step.await();
    try (Draft draft = opened) {
      if (draft == null) {
        return null;
      }
      draft.checkHeld();
      HadoopFolder report = draft.newReport();
      report.write(name, name);
      FileList.writeFor(report);
      draft.publish(overwrite);
      draft.discard();
      return name;
    }
  }
}
