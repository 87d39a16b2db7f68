package clocksaudit.report;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.message.UnfinishedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;

/** Publishes several drafts to one output at the same instant, again and again. */
final class Race {
  private static final int RUNNERS = 3;
  private static final int ROUNDS = 15;

  private Race() {}

  static void assertOneWholeReportIsLeft(String parent, boolean overwrite) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(RUNNERS);
    Configuration hadoop = new Configuration();
    for (int round = 0; round < ROUNDS; round++) {
      String output = parent + "/report-" + (overwrite ? 0 : round);
      CyclicBarrier start = new CyclicBarrier(RUNNERS);
      List<Callable<String>> runners = new ArrayList<>();
      for (int runner = 0; runner < RUNNERS; runner++) {
        Draft draft = Draft.open(output, overwrite, hadoop);
        String name = round + "-" + runner;
        runners.add(() -> publish(draft, name, start));
      }
      List<String> winners = new ArrayList<>();
      for (Future<String> result : threads.invokeAll(runners)) {
        Optional.ofNullable(result.get()).ifPresent(winners::add);
      }
      Folder report = Folder.named(output, hadoop);
      assertThat(FileList.damaged(report)).isEmpty();
      assertThat(FileList.foreign(report)).isEmpty();
      assertThat(winners)
          .hasSizeBetween(1, overwrite ? RUNNERS : 1)
          .contains(report.list().get(0).getPath().getName());
      assertThat(report.parent().list())
          .noneMatch(entry -> entry.getPath().getName().startsWith("."));
    }
    threads.shutdown();
  }

  private static String publish(Draft draft, String name, CyclicBarrier start) throws Exception {
    try (draft) {
      draft.report().create().write(name, name);
      start.await();
      draft.publish();
      return name;
    } catch (UnfinishedException lost) {
      return null;
    }
  }
}
