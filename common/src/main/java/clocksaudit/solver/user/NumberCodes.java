package clocksaudit.solver.user;

import java.util.Arrays;
import java.util.List;

/** Gives each number on a class's boards a code from 0, in the order in which they are met. */
final class NumberCodes {
  static final int MAX_NUMBERS = 256;
  static final int FULL = -1;

  private static final int SLOT_BITS = 10;
  private static final int GOLDEN_RATIO = 0x9e3779b9;

  private final int[] numbers = new int[MAX_NUMBERS];

  /** A hash table with linear probing. Each slot holds one more than a code, or 0. */
  private final int[] slots = new int[1 << SLOT_BITS];

  private int size;

  /** The number's code, which is a new one if the number is new, or else {@link #FULL}. */
  int codeOf(int number) {
    int slot = (number * GOLDEN_RATIO) >>> (Integer.SIZE - SLOT_BITS);
    while (slots[slot] != 0 && numbers[slots[slot] - 1] != number) {
      slot = (slot + 1) & (slots.length - 1);
    }
    if (slots[slot] == 0 && size < MAX_NUMBERS) {
      numbers[size] = number;
      slots[slot] = ++size;
    }
    return slots[slot] - 1;
  }

  int numberOf(int code) {
    return numbers[code];
  }

  List<Integer> numbers() {
    return Arrays.stream(numbers, 0, size).boxed().toList();
  }
}
