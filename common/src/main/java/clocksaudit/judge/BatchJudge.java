package clocksaudit.judge;

import clocksaudit.tally.Obstacle;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges a batch, by as many runs of the program as that takes. */
public interface BatchJudge {
  Result judge(Batch batch) throws IOException, InterruptedException;

  /** For states that must each have a run of their own. It judges the first, and perhaps more. */
  default Result judgeEach(Batch states) throws IOException, InterruptedException {
    return judge(states.firstAlone());
  }

  /**
   * What was found.
   *
   * @param judgedAnswers for a prefix of the batch: all of it, or up to the first state that makes
   *     a run fail, or as far as the time budget allowed. The other states are left for a new run
   * @param obstacle what keeps the slice from going on, if anything
   */
  record Result(List<JudgedAnswer> judgedAnswers, @Nullable Obstacle obstacle) {}
}
