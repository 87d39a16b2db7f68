package clocksaudit.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Loads a program's classes anew, and so with all their static fields as at the start of a process.
 * It runs in the {@link JavaHost}, where it has nothing but the JDK.
 */
final class FreshClasses extends ClassLoader {
  /** What a program takes from the process that the host gives it in another way. */
  private static final Set<String> REDIRECTED =
      Set.of(
          "java/lang/System.exit",
          "java/io/FileDescriptor.in",
          "java/io/FileDescriptor.out",
          "java/io/FileDescriptor.err");

  /** The parts of the JDK that keep nothing from one run to the next, but for the next pattern. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "\\[.*|java/(lang|lang/(invoke|runtime)|io|math|text|time|nio|nio/(charset|channels|file)|util|util/(function|regex|stream|concurrent|concurrent/atomic))/[\\w$]+\\..*");

  private static final Pattern LASTING =
      Pattern.compile(
          "java/lang/(Process\\w*\\..*|Runtime\\.(exit|halt|exec|load.*|.*Hook)|System\\.(\\w+Propert.*(?<!getProperty)|load.*|console|inheritedChannel|setSecurityManager)"
              + "|Class(Loader)?\\.(?!desiredAssertionStatus|getName|getSimpleName).*|ThreadGroup\\..*|invoke/MethodHandles\\$Lookup\\..*)"
              + "|.*\\.(deleteOnExit|setDefaultUncaughtExceptionHandler|parallel\\w*|commonPool)|java/util/TimeZone\\.setDefault");

  private final Map<String, byte[]> files;

  /** The class files are by their paths. */
  FreshClasses(Map<String, byte[]> files) {
    super(ClassLoader.getPlatformClassLoader());
    this.files = files;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = files.get(name.replace('.', '/') + ".class");
    if (bytes == null) {
      return name.equals(JavaHost.class.getName())
          ? JavaHost.class
          : super.loadClass(name, resolve);
    }
    synchronized (this) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
    }
  }

  /**
   * A class file whose constant pool leads to the host for each redirected member.
   *
   * @throws UnsupportedOperationException if it uses something that a host cannot make afresh
   */
  static byte[] redirect(byte[] file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(file.clone());
    int count = in.getChar(8);
    int[] starts = new int[count];
    int end = 10;
    for (int entry = 1; entry < count; entry++) {
      starts[entry] = end + 1;
      int tag = in.get(end);
      end +=
          switch (tag) {
            case 1 -> 3 + in.getChar(end + 1);
            case 5, 6 -> 9;
            case 7, 8, 16, 19, 20 -> 3;
            case 15 -> 4;
            default -> 5;
          };
      // A long or a double takes two places.
      entry += tag == 5 || tag == 6 ? 1 : 0;
    }
    for (int start : starts) {
      // Tags 9 to 11 are fields and methods: a class, then a name with its type.
      if (start > 0 && in.get(start - 1) >= 9 && in.get(start - 1) <= 11) {
        String member =
            name(in, starts, in.getChar(start)) + "." + name(in, starts, in.getChar(start + 2));
        if (REDIRECTED.contains(member)) {
          in.putChar(start, (char) (count + 1));
        } else if (LASTING.matcher(member).matches()
            || (member.matches("(javax?|jdk|sun|com/sun)/.*")
                && !HARMLESS.matcher(member).matches())) {
          throw new UnsupportedOperationException("it uses " + member.replace('/', '.'));
        }
      }
    }
    in.putChar(8, (char) (count + 2));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(in.array(), 0, end);
    out.writeByte(1);
    out.writeUTF(JavaHost.class.getName().replace('.', '/'));
    out.writeByte(7);
    out.writeChar(count);
    out.write(file, end, file.length - end);
    return bytes.toByteArray();
  }

  /** The text that an entry's first field refers to. */
  private static String name(ByteBuffer in, int[] starts, int entry) {
    int text = starts[in.getChar(starts[entry])];
    return UTF_8.decode(in.slice(text + 2, in.getChar(text))).toString();
  }
}
