package clocksaudit.problem.format;

import static java.util.stream.Collectors.joining;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The format that a problem file describes. Input is written exactly so, and output is read token
 * by token.
 */
record JudgeFormat(Puzzle puzzle, List<String> symbols, Input input, Output output, boolean exact)
    implements Format {

  /** The keys of the [input] table. */
  record Input(
      int cases, Template start, Template each, Template between, Template end, String separator)
      implements Serializable {}

  /**
   * The keys of the [output] table that concern its form. There are no names if moves go by number.
   */
  record Output(
      Template each, Template between, Template impossible, Template separator, List<String> names)
      implements Serializable {}

  @Override
  public int cases() {
    return input.cases;
  }

  @Override
  public boolean listsMoves() {
    return output.each.count(Template.Type.MOVES, Template.Type.GRID, Template.Type.CELLS) > 0;
  }

  @Override
  public String input(long[] states) {
    StringBuilder text = new StringBuilder(input.start.fill(states.length));
    String between = input.between.fill(0);
    for (int i = 0; i < states.length; i++) {
      int number = i + 1;
      int[] steps = puzzle.steps(states[i]);
      text.append(i == 0 ? "" : between);
      text.append(
          input.each.fill(
              type ->
                  type == Template.Type.NUMBER
                      ? Integer.toString(number)
                      : Format.board(
                              steps,
                              symbols,
                              input.separator,
                              type == Template.Type.LINE ? steps.length : puzzle.columns())
                          + "\n"));
    }
    return text.append(input.end.fill(0)).toString();
  }

  @Override
  public String moveName(int move) {
    if (output.each.count(Template.Type.GRID, Template.Type.CELLS) > 0) {
      return "row %s column %s".formatted(move / puzzle.columns() + 1, move % puzzle.columns() + 1);
    }
    return output.names.isEmpty() ? Format.super.moveName(move) : output.names.get(move);
  }

  @Override
  public String output(long number, Answer answer) {
    String text =
        answer.isImpossible()
            ? output.impossible.fill(number)
            : output.each.fill(type -> value(type, number, answer));
    // An empty line of moves is a line too.
    boolean endsInMoves =
        !answer.isImpossible()
            && output.each.at(output.each.parts().size() - 1).type() == Template.Type.MOVES;
    String lines =
        (number > 1 ? output.between.fill(0) : "")
            + (text.endsWith("\n") && !endsInMoves ? text : text + "\n");
    return exact ? lines.replaceAll(" +\n", "\n") : lines;
  }

  @Override
  public Optional<String> whiteSpaceFault(String text, List<Answer> answers) {
    if (!exact) {
      return Optional.empty();
    }
    String expected =
        IntStream.range(0, answers.size())
            .mapToObj(i -> output(i + 1, answers.get(i)))
            .collect(joining());
    boolean omitsEmptyMoves = text.isEmpty() && expected.equals("\n");
    return text.equals(expected) || omitsEmptyMoves
        ? Optional.empty()
        : Optional.of(WhiteSpace.firstDifference(expected, text));
  }

  private String value(Template.Type type, long number, Answer answer) {
    String separator = output.separator.fill(0);
    IntStream moves = IntStream.range(0, answer.length()).map(answer::move);
    return switch (type) {
      case COUNT -> Integer.toString(answer.count());
      case MOVES -> moves.mapToObj(this::moveName).collect(joining(separator));
      case CELLS ->
          moves
              .mapToObj(move -> (move / puzzle.columns() + 1) + " " + (move % puzzle.columns() + 1))
              .collect(joining("\n"));
      case GRID -> {
        List<String> uses =
            IntStream.of(answer.uses(puzzle.moveCount())).mapToObj(Integer::toString).toList();
        yield Format.board(
            IntStream.range(0, uses.size()).toArray(), uses, separator, puzzle.columns());
      }
      default -> Long.toString(number);
    };
  }

  @Override
  public int read(CharSequence text, int from, int number, int cases, Answer answer) {
    CaseReader reader = new CaseReader(puzzle, output, text, number, cases);
    int end = reader.read(output.impossible, from, answer);
    if (end != UNREADABLE) {
      answer.setImpossible();
      return end;
    }
    end = reader.read(output.each, from, answer);
    if (!listsMoves()) {
      answer.setCountOnly(answer.count());
    }
    return end;
  }

  /** It ignores whether white space must be exact. */
  @Override
  public boolean asksTheSameAs(Format other) {
    return other instanceof JudgeFormat format
        && List.of(puzzle, symbols, input, output)
            .equals(List.of(format.puzzle, format.symbols, format.input, format.output));
  }
}
