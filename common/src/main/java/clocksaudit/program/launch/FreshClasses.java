package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Loads a program's classes anew, and so with all their static fields as at the start of a process.
 * It runs in the {@link JavaHost}, where it has nothing but the JDK.
 */
public final class FreshClasses extends ClassLoader {
  /** What a program takes from the process that the host gives it in another way. */
  private static final Set<String> REDIRECTED =
      Set.of(
          "java/lang/System.exit",
          "java/io/FileDescriptor.in",
          "java/io/FileDescriptor.out",
          "java/io/FileDescriptor.err");

  /** The classes and members of the JDK that are known to keep nothing from one run to the next. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          """
          (?x)
          ( \\[.*
          | java/[\\w/]+(Exception|Error)
          | java/lang/( Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number
                      | Boolean|Byte|Character|Short|Integer|Long|Float|Double|Enum|Record|Comparable
                      | Iterable|Runnable|AutoCloseable|Throwable
                      | invoke/(LambdaMetafactory|StringConcatFactory) | runtime/\\w+ )
          | java/(math|util/(function|regex|stream|concurrent/atomic))/[\\w$]+
          | java/util/( \\w*(List|Map|Set|Queue|Deque|Iterator|Statistics)(\\$\\w+)? | Optional\\w*
                      | Stack|Vector|Hashtable|Arrays|Collections?|Comparator|Objects|Locale|Formatter
                      | (Splittable)?Random|Scanner|StringJoiner|StringTokenizer )
          | java/io/( \\w*(Reader|Writer) | (Buffered|ByteArray|Data|File)?(In|Out)putStream
                    | PrintStream|StreamTokenizer|Closeable )
          | java/nio/charset/(Charset|StandardCharsets)
          | java/text/(Decimal|Number)Format
          )\\..*
          | java/lang/System\\.( in|out|err|setIn|setOut|setErr|arraycopy|currentTimeMillis|nanoTime
                              | lineSeparator|getProperty|gc )
          | java/lang/Thread\\.(<init>|start|run|join|sleep|currentThread)
          | java/lang/Class\\.(desiredAssertionStatus|getName|getSimpleName)
          | java/lang/IO\\.print(ln)?
          | java/io/File\\.(<init>|exists)
          | java/nio/file/(Path\\.of|Paths\\.get|Files\\.(read\\w+|write\\w*|lines|newBuffered\\w+))
          """);

  private final Map<String, byte[]> files;

  /** The class files are by their paths. */
  public FreshClasses(Map<String, byte[]> files) {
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

  /** The method that the java command would start in this class, or null if it declares none. */
  public @Nullable Method mainOf(String name) throws ClassNotFoundException {
    Method found = null;
    for (Method method : Class.forName(name, false, this).getDeclaredMethods()) {
      boolean takesArguments =
          Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
      boolean startable =
          Runtime.version().feature() >= 25
              ? takesArguments || (found == null && method.getParameterCount() == 0)
              : takesArguments && Modifier.isStatic(method.getModifiers());
      found = startable && method.getName().equals("main") ? method : found;
    }
    return found;
  }

  /**
   * A class file whose constant pool leads to the host for each redirected member.
   *
   * @param own the paths of the program's own class files
   * @throws UnsupportedOperationException if it uses anything of the JDK that is not allowed
   */
  static byte[] redirect(byte[] file, Set<String> own) throws IOException {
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
        String owner = name(in, starts, in.getChar(start));
        String member = owner + "." + name(in, starts, in.getChar(start + 2));
        if (REDIRECTED.contains(member)) {
          in.putChar(start, (char) (count + 1));
        } else if (!own.contains(owner + ".class") && !ALLOWED.matcher(member).matches()) {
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
