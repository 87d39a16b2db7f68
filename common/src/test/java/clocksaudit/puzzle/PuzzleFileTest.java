package clocksaudit.puzzle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.text.BadInputException;
import clocksaudit.text.TomlFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PuzzleFileTest {
  private static final String GOOD =
      """
      name = "pair"
      rows = 1
      columns = 2
      faces = [5, 6, 7]
      moves = ["AB", "B"]
      """;

  @TempDir Path folder;

  private static DialPuzzle parse(String file, String text) {
    return (DialPuzzle) PuzzleFile.read(TomlFile.parse(file, text));
  }

  @Test
  void readsBackWhatItWrites() {
    DialPuzzle puzzle = parse("f", GOOD.replace("pair", "a \\\"b\\\" \\\\ \\u001b é😀"));
    assertThat(parse("f", puzzle.text())).isEqualTo(puzzle);
  }

  @Test
  void generatesThePublishedKeysFromTheLetters() {
    assertThat(IntStream.range(0, 9).map(move -> (int) Fixtures.CLOCKS.key(move)))
        .containsExactly(83200, 86016, 20800, 66576, 17732, 4161, 1300, 21, 325);
  }

  @Test
  void bundlesEveryFileInTheFolderUnderItsOwnName() {
    assertThat(new File("../conf/puzzles").list())
        .containsExactlyInAnyOrderElementsOf(
            PuzzleFile.BUNDLED.names().stream()
                .map(name -> PuzzleFile.load(name).name() + ".toml")
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"ba\"", "[2, 1]", "\"A B\"", "[\"a\", \"B\"]"})
  void readsLettersInEitherCaseAndNumbersAlike(String move) {
    assertThat(parse("f", GOOD.replace("\"AB\"", move)))
        .isEqualTo(
            new DialPuzzle("pair", 1, 2, List.of(5, 6, 7), List.of(List.of(0, 1), List.of(1))));
  }

  @Test
  void aPatternIsCentredOnEachDialAndDropsWhatFallsOff() {
    assertThat(
            parse("f", "name='p'\nrows=2\ncolumns=3\nfaces=[0,1]\npattern=['...', '.##', '#..']")
                .moves())
        .containsExactly(
            List.of(0, 1),
            List.of(1, 2, 3),
            List.of(2, 4),
            List.of(3, 4),
            List.of(4, 5),
            List.of(5));
    assertThatThrownBy(() -> parse("f", GOOD + "pattern=['#']")).hasMessageContaining("not both");
  }

  @Test
  void readsAFileSavedOnWindows() {
    assertThat(parse("f", "\uFEFF" + GOOD.replace("\n", "\r\n\r\n"))).isEqualTo(parse("f", GOOD));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      columns     | colums      | line 3: unknown key 'colums'. The keys are name, rows, columns, faces, pieces, moves, pattern and turns
      rows = 1    | ~~          | the key 'rows' is missing
      "AB", "B"   | "AB", "ab"  | differ only in letter case
      rows = 1    | rows = 0    | line 2: 'rows' must be a whole number
      rows = 1    | rows = "1"  | line 2: 'rows' must be a whole number
      rows = 1    | rows = 20   | 3^40 states. The limit is 2^62
      moves       | pattern     | 'pattern' needs a centre
      moves = ["AB", "B"] | pattern = ["..#"] | centred on dial 2, 'pattern' has no # on the board
      rows = 1    | rows = 2000000000 | 'rows' must be a whole number from 1 to
      rows = 1    | rows 1      | line 2: this is not valid TOML
      "pair"      | 7           | line 1: 'name' must be some text
      "AB"        | "AC"        | line 5: move 1 in 'moves' has the unknown dial 'C'. The dials are the letters A to B
      "AB"        | [0]         | unknown dial 0
      "AB"        | [4294967297] | unknown dial 4294967297
      "AB"        | "ABa"       | move 1 in 'moves' repeats the dial 'a'
      "AB"        | ""          | move 1 in 'moves' is empty
      "AB"        | 1           | A move is letters
      ["AB", "B"] | []          | 1 to 64 moves
      5, 6, 7     | 5, 6, 5     | line 4: 'faces' repeats 5
      5, 6, 7     | 5           | 2 to 24 faces
      5, 6, 7     | 5, 6.5      | 'faces' holds 6.5
      """)
  void namesTheFileThePlaceAndWhatIsAllowed(String good, String bad, String message) {
    assertThatThrownBy(() -> parse("my.toml", GOOD.replace(good, bad)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("my.toml")
        .hasMessageContaining(message);
  }

  @Test
  void refusesWhatIsTooLargeOrTooDeep() throws IOException {
    Path large = Files.writeString(folder.resolve("large.toml"), GOOD + "#".repeat(1 << 20));
    assertThatThrownBy(() -> PuzzleFile.load(large.toString())).hasMessageContaining("1 MiB");
    assertThatThrownBy(() -> parse("f", GOOD.replace("\"B\"", "\"B\",".repeat(64))))
        .hasMessageContaining("lists 65");
    assertThatThrownBy(() -> parse("f", "moves = " + "[".repeat(200_000)))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void listsTheBundledPuzzlesForAnUnknownName() {
    assertThatThrownBy(() -> PuzzleFile.load("clock"))
        .hasMessageContainingAll(PuzzleFile.BUNDLED.names().toArray(String[]::new));
  }
}
