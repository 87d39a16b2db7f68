package clocksaudit.program.language;

import clocksaudit.text.Packaged;
import clocksaudit.text.TomlFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The languages whose sources can be built, as conf/languages.toml lists them. */
public record Languages(List<Language> all) {
  private static final String FILE = "languages.toml";

  public static Languages load() throws IOException {
    return read(TomlFile.parse(FILE, Packaged.conf(Languages.class, FILE)));
  }

  public static Languages read(TomlFile file) {
    Languages languages =
        new Languages(
            file.keys().stream().sorted().map(name -> Language.read(file.table(name))).toList());
    if (languages.suffixes().isEmpty()) {
      throw file.bad("extensions", "there is no language with 'extensions'");
    }
    return languages;
  }

  /** What the name of a source can end in, such as ".c". */
  public List<String> suffixes() {
    return all.stream().flatMap(language -> language.suffixes().stream()).toList();
  }

  public boolean isSource(String fileName) {
    return find(fileName).isPresent();
  }

  /** The language of a file that {@link #isSource is a source}. */
  public Language of(String fileName) {
    return find(fileName).orElseThrow();
  }

  private Optional<Language> find(String fileName) {

    return all.stream().filter(language -> language.isSource(fileName)).findFirst();
  }
}
