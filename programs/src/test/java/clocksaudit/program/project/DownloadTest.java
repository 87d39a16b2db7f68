package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DownloadTest {
  /**
   * A name that ends in a slash is a folder with one file. Text after a bar is what a file holds.
   */
  private static Entry entry(String name) {
    String[] parts = name.split("\\|", -1);
    return name.endsWith("/")
        ? new Entry.Folder(
            name.replace("/", ""), name, () -> List.of(entry("in-" + name.length() + ".c")))
        : new Entry.File(
            parts[0],
            name,
            null,
            () ->
                new ByteArrayInputStream(
                    parts[parts.length - 1].replace(parts[0], "").getBytes(UTF_8)));
  }

  private static Download read(Layout layout, String... names) throws IOException {
    return Download.of(
        new Entry.Folder(
            "all.zip", "all.zip", () -> Stream.of(names).map(DownloadTest::entry).toList()),
        layout);
  }

  private static List<String> works(String... names) throws IOException {
    Download download = read(null, names);
    List<String> works = new ArrayList<>(List.of(download.layout().toString()));
    for (Download.Work work : download.works()) {
      List<Entry> files =
          work.entry() instanceof Entry.Folder folder ? folder.entries().get() : List.of();
      works.add(work.student() + files.stream().map(Entry::name).toList());
    }
    return works;
  }

  @Test
  void moodleJoinsTheFoldersAndFilesOfOneStudent() throws IOException {
    assertThat(
            works(
                "A B_12_assignsubmission_file_/",
                "A B_12_assignsubmission_onlinetext/",
                "A B_13_assignsubmission_file_a_1.c",
                "A B_13_assignsubmission_file_b.h",
                "Default group_assignsubmission_file/",
                "stray.c"))
        .containsExactly(
            "moodle",
            "A B_12[in-30.c, in-35.c]",
            "A B_13[a_1.c, b.h]",
            "Default group[in-36.c]",
            "stray.c[]");
  }

  @Test
  void oneFolderStandsForTheZipUnlessItIsAStudents() throws IOException {
    assertThat(works("class/")).containsExactly("plain", "in-6.c[]");
    assertThat(works("A_1_assignsubmission_file/")).containsExactly("moodle", "A_1[in-26.c]");
  }

  @Test
  void canvasKnowsLateAnonymousAndTextEntries() throws IOException {
    assertThat(
            works(
                "ab_LATE_1_50_a.c",
                "ab_1_51_b_2_3_c.h",
                "cd_2_text.html",
                "LATE_anon_x7Q_52_a.c",
                "anon_123_53_a.c",
                "anon_123_54_b.c"))
        .containsExactly(
            "canvas",
            "ab_1[a.c, b_2_3_c.h]",
            "anon_123[a.c, b.c]",
            "anon_x7Q[a.c]",
            "cd_2[cd_2_text.html]");
  }

  @Test
  void canvasDropsItsSuffixOnlyIfThatIsSafe() throws IOException {
    assertThat(
            works(
                "a_1_1_main-2-1.c|#include \"part-1.h\"",
                "a_1_2_part-1.h",
                "a_1_3_shot-1.png",
                "a_1_4_shot-2.png",
                "b_2_5_x-0f8fad5b-d9cb-469f-a165-70867728950e.h"))
        .containsExactly("canvas", "a_1[main.c, part-1.h, shot-1.png, shot-2.png]", "b_2[x.h]");
  }

  @Test
  void blackboardComesBeforeCanvasAndKeepsTheLastAttempt() throws IOException {
    assertThat(
            works(
                "hw_3_101_attempt_2026-10-01-12-00-00_a.c",
                "hw_3_101_attempt_2026-10-02-09-00-00_b.c",
                "hw_3_102_attempt_2026-10-01-12-00-00.txt"))
        .containsExactly(
            "blackboard", "hw_3_101[b.c]", "hw_3_102[hw_3_102_attempt_2026-10-01-12-00-00.txt]");
  }

  @Test
  void aLayoutNeedsMoreThanHalfOfTheEntriesAndAPlatformsFilesAreNoOnes() throws IOException {
    assertThat(works("a_1_2_x.c", "b.c", "index.html", "submission_metadata.yml"))
        .containsExactly("plain", "a_1_2_x.c[]", "b.c[]");
  }

  @Test
  void aCanvasStudentWithSeveralFilesIsAmbiguousUnlessTheLayoutIsGiven() throws IOException {
    assertThat(read(null, "hw_3_1_a.c", "hw_3_2_b.c").isAmbiguous()).isTrue();
    assertThat(read(Layout.CANVAS, "hw_3_1_a.c", "hw_3_2_b.c").isAmbiguous()).isFalse();
    assertThat(read(null, "hw_3_1_a.c").isAmbiguous()).isFalse();
    assertThat(read(null, "2024_01_15_a.py", "2024_01_16_b.py", "2024_02_01_c.py").isAmbiguous())
        .isTrue();
  }
}
