package clocksaudit.program;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a program gave for one state, not yet read as moves.
 *
 * @param fault why the text does not count, or null if it does
 */
record Reply(String text, @Nullable Kind fault, String detail) {

  /** Reads the text as an answer to a puzzle with this many moves. */
  Answer read(int moveCount, Answer answer) {
    answer.clear();
    answer.setDetail(detail);
    if (fault != null) {
      answer.setFault(fault, text.isBlank() ? null : text.strip());
    } else if (!readMoves(moveCount, answer)) {
      String word = trimmed();
      if (word.equals("-1") || word.toLowerCase(Locale.ROOT).equals(Answer.IMPOSSIBLE)) {
        answer.setImpossible();
      } else {
        answer.setFault(Kind.MALFORMED, word);
      }
    }
    return answer;
  }

  private boolean readMoves(int moveCount, Answer answer) {
    int number = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Text.isSpace(c)) {
        continue;
      }
      number = 10 * number + (c - '0');
      if (c < '0' || c > '9' || number > moveCount) {
        return false;
      }
      if (moveCount <= 9 || i + 1 == text.length() || Text.isSpace(text.charAt(i + 1))) {
        if (number == 0) {
          return false;
        }
        answer.add(number - 1, 1);
        number = 0;
      }
    }
    return true;
  }

  private String trimmed() {
    int start = 0;
    int end = text.length();
    while (Text.isSpace(text.charAt(start))) {
      start++;
    }
    while (Text.isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
