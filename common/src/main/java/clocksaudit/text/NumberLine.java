package clocksaudit.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes lines of numbers from a fixed list, with spaces between. A report may have many millions
 * of them, so each number's characters are ready in two words.
 */
public final class NumberLine {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Any 32-bit number fits, with its space. */
  private static final int BYTES_PER_NUMBER = 2 * Long.BYTES;

  private final byte[] characters;
  private final int[] lengths;
  private final int maxLength;

  public NumberLine(List<Integer> numbers) {
    characters = new byte[BYTES_PER_NUMBER * numbers.size()];
    lengths = new int[numbers.size()];
    for (int i = 0; i < lengths.length; i++) {
      byte[] text = (numbers.get(i) + " ").getBytes(ISO_8859_1);
      System.arraycopy(text, 0, characters, BYTES_PER_NUMBER * i, text.length);
      lengths[i] = text.length;
    }
    maxLength = IntStream.of(lengths).max().orElseThrow();
  }

  /** The numbers that have these places in the list. */
  public String of(int[] indices) {
    byte[] line = new byte[maxLength * indices.length + BYTES_PER_NUMBER];
    int end = 0;
    for (int index : indices) {
      int from = BYTES_PER_NUMBER * index;
      WORDS.set(line, end, (long) WORDS.get(characters, from));
      if (maxLength > Long.BYTES) {
        WORDS.set(line, end + Long.BYTES, (long) WORDS.get(characters, from + Long.BYTES));
      }
      end += lengths[index];
    }
    return new String(line, 0, Math.max(0, end - 1), ISO_8859_1);
  }
}
