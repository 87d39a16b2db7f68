package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackerTest {
  @TempDir Path folder;

  private static byte[] zip(String encoding, byte[] content, ZipArchiveEntry... entries)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      zip.setEncoding(encoding);
      for (ZipArchiveEntry entry : entries) {
        // Without compression, only the checksum can show a changed byte.
        zip.setLevel(content.length < 100 ? 0 : 1);
        zip.putArchiveEntry(entry);
        zip.write(content);
        zip.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private Unpacker.Found search(byte[] zip, Unpacker.Scope limits) throws Exception {
    try (Unpacker unpacker = new Unpacker(name -> name.endsWith(".c"))) {
      return unpacker.search(
          unpacker.named(Files.write(folder.resolve("a.zip"), zip).toString()), limits);
    }
  }

  private Unpacker.Found search(String encoding, ZipArchiveEntry... entries) throws Exception {
    return search(zip(encoding, "text".getBytes(UTF_8), entries), Unpacker.Scope.SUBMISSION);
  }

  @Test
  void aChangedByteIsDamageAndNotAnotherProgram() throws Exception {
    String zip =
        new String(
            zip("UTF-8", "return 0;".getBytes(UTF_8), new ZipArchiveEntry("a.c")), ISO_8859_1);
    assertThatThrownBy(
            () ->
                search(
                    zip.replace("return 0", "return 1").getBytes(ISO_8859_1),
                    Unpacker.Scope.SUBMISSION))
        .isInstanceOf(Unpacker.Refused.class)
        .hasMessageContaining("checksum");
  }

  @Test
  void theSecondByteOfABig5CharacterIsNoBackslash() throws Exception {
    assertThat(search("Big5", new ZipArchiveEntry("許一.c"), new ZipArchiveEntry("許二.c")).files())
        .hasSize(2)
        .allMatch(file -> file.path().size() == 1);
  }

  @Test
  void aUnicodePathFieldGivesTheName() throws Exception {
    ZipArchiveEntry entry = new ZipArchiveEntry("_.c");
    entry.addExtraField(new UnicodePathExtraField("é.c", "_.c".getBytes(UTF_8)));
    assertThat(search("Cp437", entry).files()).map(SourceFile::name).containsExactly("é.c");
  }

  @Test
  void aLinkIsNoProgram() throws Exception {
    ZipArchiveEntry link = new ZipArchiveEntry("a.c");
    link.setUnixMode(0120777);
    Unpacker.Found found = search("UTF-8", link);
    assertThat(found.files()).isEmpty();
    assertThat(found.unusable()).map(Unpacker.PassedOver::reason).containsExactly("it is a link");
  }

  @Test
  void innerZipsCountTowardsTheLimitOfTheJob() throws Exception {
    byte[] inner = zip("UTF-8", new byte[60 << 20], new ZipArchiveEntry("a.c"));
    ZipArchiveEntry[] copies =
        IntStream.range(0, 18)
            .mapToObj(i -> new ZipArchiveEntry(i + ".zip"))
            .toArray(ZipArchiveEntry[]::new);
    assertThatThrownBy(() -> search(zip("UTF-8", inner, copies), Unpacker.Scope.JOB))
        .hasMessageContaining("1024 MiB");
  }
}
