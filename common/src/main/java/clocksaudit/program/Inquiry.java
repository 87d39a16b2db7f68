package clocksaudit.program;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Settles who is to blame when a stream goes wrong. Its output may be buffered or out of step, so
 * the lines of a failed process are never used: its states are run again in smaller ranges, down to
 * one alone. If none of those fails, the fault needs company, and is blamed on the state that
 * brings it on.
 */
final class Inquiry {
  private static final String IN_COMPANY = "only in company: right when run alone";

  /** Trying every wrong answer alone would take a process for each state. */
  private static final int WRONG_ANSWERS_TRIED_ALONE = 4;

  /** How many times slower states may be together than apart, before that is a fault. */
  private static final int SLOWER_TOGETHER = 4;

  private static final int MIN_RANGE_AFTER_HANG = 64;

  private final Batch batch;
  private final Duration timeLimit;
  private int largestRange = Integer.MAX_VALUE;
  private int faults;
  private long nanosAnswering;

  Inquiry(Batch batch, Duration timeLimit) {
    this.batch = batch;
    this.timeLimit = timeLimit;
  }

  void settleAll() throws IOException, InterruptedException {
    settle(0, batch.size(), true);
  }

  /** With a lead, the first state left unanswered is the first suspect. */
  private void settle(int from, int to, boolean followLead)
      throws IOException, InterruptedException {
    if (to - from == 1) {
      long start = System.nanoTime();
      keep(from, batch.alone(from));
      nanosAnswering += System.nanoTime() - start;
      return;
    }
    Run run = accept(from, to, batch.together(from, to, timeLimit));
    if (run.fault() == null) {
      return;
    }
    int faultsBefore = faults;
    long nanosBefore = nanosAnswering;
    int next = followLead ? from + answeredBeforeFault(run) : from;
    if (next > from) {
      settle(from, next, false);
    }
    // Ranges grow from one state, because only the failed ones cost a time limit.
    for (int size = 1; next < to && !batch.isFull(); size *= 2) {
      size = Math.min(size, Math.min(largestRange, to - next));
      settle(next, next + size, true);
      next += size;
    }
    if (next == to && faults == faultsBefore) {
      blameCompany(from, to, run, Duration.ofNanos(nanosAnswering - nanosBefore));
    }
  }

  private static int answeredBeforeFault(Run run) {
    return run.fault() == Kind.MALFORMED ? 0 : run.answers().finished();
  }

  /**
   * Keeps the answers of a run that has no fault. Returns it, or a run that shows a fault in it.
   */
  private Run accept(int from, int to, Run run) throws IOException, InterruptedException {
    if (run.fault() != null) {
      return run;
    }
    List<Reply> replies = new ArrayList<>();
    int tried = 0;
    String untried = "";
    for (int index = from; index < to; index++) {
      Reply reply = new Reply(run.answers().text(index - from), null, "");
      if (batch.isRight(index, reply)) {
        replies.add(reply);
      } else if (tried++ >= WRONG_ANSWERS_TRIED_ALONE) {
        replies.add(new Reply(reply.text(), null, untried));
      } else {
        Reply alone = batch.alone(index);
        boolean same = alone.fault() == null && alone.text().strip().equals(reply.text().strip());
        if (tried == 1 && !same && index + 1 < to) {
          // A missing line and an extra one cancel out, and shift the answers between them.
          Run start = batch.together(from, index + 1, timeLimit);
          if (start.fault() == Kind.MALFORMED) {
            return start;
          }
        }
        if (batch.isRight(index, alone)) {
          untried = "not run alone; other states of this process failed only in company";
          replies.add(new Reply(reply.text(), null, IN_COMPANY));
        } else {
          replies.add(alone);
        }
      }
    }
    for (int index = from; index < to; index++) {
      batch.keep(index, replies.get(index - from));
    }
    nanosAnswering += run.nanos();
    return run;
  }

  private void blameCompany(int from, int to, Run failed, Duration timeApart)
      throws IOException, InterruptedException {
    // A stream that buffers is silent for as long as all its states take.
    Duration explained =
        Collections.max(List.of(timeLimit, timeApart.multipliedBy(SLOWER_TOGETHER)));
    Duration patience = Collections.min(List.of(explained, timeLimit.multipliedBy(to - from)));
    Run again = failed.answers().overfull() ? failed : batch.together(from, to, patience);
    boolean justSlow =
        failed.fault() == Kind.TIMED_OUT
            && (again.answers().overfull() || accept(from, to, again).fault() == null);
    if (justSlow || failed.answers().overfull()) {
      largestRange = Math.min(largestRange, (to - from) / 2);
    } else if (again.fault() == null) {
      blame(from, from + answeredBeforeFault(failed), failed);
    } else {
      blame(from, firstToFail(from, to, again, patience), again);
    }
  }

  private void blame(int from, int guilty, Run run) throws IOException, InterruptedException {
    if (run.fault() == Kind.MALFORMED && guilty > from && batch.addsBlankLine(guilty - 1)) {
      String note = "only in company: it adds a blank line, which shifts later answers";
      keep(guilty - 1, new Reply("", Kind.MALFORMED, note));
      return;
    }
    if (run.fault() == Kind.TIMED_OUT) {
      largestRange = Math.max(MIN_RANGE_AFTER_HANG, guilty - from);
    }
    String note =
        "%s, but the process failed with %s before it"
            .formatted(IN_COMPANY, Text.count(guilty - from, "state"));
    keep(guilty, new Reply("", run.fault(), note + "; " + run.detail()));
  }

  /** The last state of the shortest start of the range that fails. */
  private int firstToFail(int from, int to, Run failed, Duration patience)
      throws IOException, InterruptedException {
    int passes = from + answeredBeforeFault(failed);
    int fails = to;
    for (int end = passes + 1; fails - passes > 1; end = (passes + fails) / 2) {
      if (batch.together(from, end, patience).fault() == null) {
        passes = end;
      } else {
        fails = end;
      }
    }
    return fails - 1;
  }

  private void keep(int index, Reply reply) {
    batch.keep(index, reply);
    faults += reply.fault() == null ? 0 : 1;
  }
}
