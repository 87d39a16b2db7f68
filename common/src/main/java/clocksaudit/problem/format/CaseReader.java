package clocksaudit.problem.format;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import java.util.List;

/**
 * Reads one case of a program's output as a judge would: the same tokens, with any white space
 * between them. Only a list of moves, which may be empty and has no stated end, depends on lines.
 */
final class CaseReader {
  private static final int MAX_DIGITS = 9;
  private static final int MAX_USES = 99;
  private static final int NONE = -1;

  private final Puzzle puzzle;
  private final JudgeFormat.Output form;
  private final CharSequence text;
  private final int number;
  private final int cases;
  private int at;
  private int count;

  CaseReader(Puzzle puzzle, JudgeFormat.Output form, CharSequence text, int number, int cases) {
    this.puzzle = puzzle;
    this.form = form;
    this.text = text;
    this.number = number;
    this.cases = cases;
  }

  /** Where the case ends, or {@link Format#UNREADABLE} if it does not fit the template. */
  int read(Template template, int from, Answer answer) {
    at = from;
    count = NONE;
    List<Template.Part> parts = template.parts();
    // Where a case is a bare line of moves, every line end counts.
    boolean byLines =
        cases > 1
            && form.each().at(form.each().at(0).type() == Template.Type.SPACE ? 1 : 0).type()
                == Template.Type.MOVES;
    if (number > 1 && !between(byLines)) {
      return Format.UNREADABLE;
    }
    skip(!byLines);
    int last = parts.size() - (template.at(parts.size() - 1).type() == Template.Type.SPACE ? 2 : 1);
    for (int i = 0; i <= last; i++) {
      Template.Part part = parts.get(i);
      boolean fits =
          switch (part.type()) {
            case SPACE ->
                space(part, template.at(i + 1).type() == Template.Type.MOVES && count == NONE);
            case NUMBER -> number() == number;
            case COUNT -> count(answer);
            case MOVES -> moves(answer, cases == 1 && i == last);
            case GRID -> grid(answer);
            case CELLS -> cells(answer);
            default -> literal(part.text());
          };
      if (!fits) {
        return Format.UNREADABLE;
      }
    }
    boolean ends = byLines ? lineEnds(Math.max(1, template.at(last + 1).lineEnds())) : space();
    return ends ? at : Format.UNREADABLE;
  }

  /** Passes the text that stands between two cases. */
  private boolean between(boolean byLines) {
    boolean fits = true;
    for (Template.Part part : form.between().parts()) {
      if (part.type() == Template.Type.SPACE) {
        fits &= !byLines || lineEnds(part.lineEnds());
      } else {
        skip(!byLines);
        fits &= literal(part.text());
      }
    }
    return fits;
  }

  private boolean space(Template.Part part, boolean beforeUncountedMoves) {
    if (!beforeUncountedMoves || cases == 1) {
      return space();
    }
    if (part.lineEnds() > 0) {
      return lineEnds(part.lineEnds());
    }
    skip(false);
    return isBoundary();
  }

  /** Any white space, which must at least end a token. */
  private boolean space() {
    skip(true);
    return isBoundary();
  }

  private boolean isBoundary() {
    return at == 0
        || at == text.length()
        || isSpace(text.charAt(at))
        || isSpace(text.charAt(at - 1));
  }

  /** The last case need not end its lines. */
  private boolean lineEnds(long lines) {
    for (int line = 0; line < lines; line++) {
      skip(false);
      if (!literal("\n")) {
        return at == text.length() && number == cases;
      }
    }
    return true;
  }

  private boolean count(Answer answer) {
    count = number();
    answer.setCount(count);
    return count != NONE;
  }

  private boolean moves(Answer answer, boolean toTheEnd) {
    if (count == 0 && !toTheEnd) {
      return true;
    }
    skip(toTheEnd);
    if (at == text.length()) {
      // Unless it is the last, its line has yet to come.
      return number == cases;
    }
    if (!startsItem()) {
      return count == NONE || toTheEnd;
    }
    do {
      int move = item();
      if (move < 1 || move > puzzle.moveCount()) {
        return false;
      }
      answer.add(move - 1, 1);
    } while (separator(toTheEnd));
    return true;
  }

  private boolean grid(Answer answer) {
    for (int move = 0; move < puzzle.moveCount(); move++) {
      boolean apart = move == 0 || (move % puzzle.columns() == 0 ? space() : separator(true));
      int uses = apart ? item() : NONE;
      if (uses == NONE || uses > MAX_USES) {
        return false;
      }
      answer.add(move, uses);
    }
    return true;
  }

  private boolean cells(Answer answer) {
    for (int cell = 0; cell < count; cell++) {
      int row = cell == 0 || space() ? number() : NONE;
      int column = space() ? number() : NONE;
      if (row < 1 || row > puzzle.rows() || column < 1 || column > puzzle.columns()) {
        return false;
      }
      answer.add((row - 1) * puzzle.columns() + column - 1, 1);
    }
    return true;
  }

  /** Passes a separator, if there is one with another item after it. */
  private boolean separator(boolean acrossLines) {
    int before = at;
    boolean fits = true;
    for (Template.Part part : form.separator().parts()) {
      if (part.type() == Template.Type.SPACE) {
        fits &= skip(acrossLines);
      } else {
        fits &= literal(part.text());
      }
    }
    if (fits && startsItem()) {
      return true;
    }
    at = before;
    return false;
  }

  /** A move or a cell of a grid, which without a separator is one digit. */
  private int item() {
    if (!form.names().isEmpty()) {
      int move = namedMove();
      at += move == NONE ? 0 : form.names().get(move).length();
      return move + 1;
    }
    if (form.separator().parts().isEmpty()) {
      return isDigit() ? text.charAt(at++) - '0' : NONE;
    }
    return number();
  }

  private boolean startsItem() {
    return form.names().isEmpty() ? isDigit() : namedMove() != NONE;
  }

  /** The move with the longest name that starts here. */
  private int namedMove() {
    int found = NONE;
    for (int move = 0, longest = 0; move < form.names().size(); move++) {
      String name = form.names().get(move);
      if (name.length() > longest && comesNext(name)) {
        found = move;
        longest = name.length();
      }
    }
    return found;
  }

  private boolean comesNext(String expected) {
    int end = at + expected.length();
    return end <= text.length() && expected.contentEquals(text.subSequence(at, end));
  }

  /** To a judge, 04 is not the token 4. */
  private int number() {
    int start = at;
    while (isDigit()) {
      at++;
    }
    boolean plain =
        at > start && at - start <= MAX_DIGITS && (at - start == 1 || text.charAt(start) != '0');
    return plain ? Integer.parseInt(text, start, at, 10) : NONE;
  }

  private boolean literal(String expected) {
    boolean fits = comesNext(expected);
    at += fits ? expected.length() : 0;
    return fits;
  }

  /** Passes white space, and tells whether there was any. */
  private boolean skip(boolean acrossLines) {
    int before = at;
    while (at < text.length()
        && isSpace(text.charAt(at))
        && (acrossLines || text.charAt(at) != '\n')) {
      at++;
    }
    return at > before;
  }

  private boolean isDigit() {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }
}
