package clocksaudit.program.warm;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Prepares a Java program's classes for the {@link JavaWarmHost}. What they would take from the
 * process, such as its exit, they take from the host instead. A program that uses any part of the
 * JDK that is not on the list is refused.
 */
public final class WarmClasses {
  private static final String HOST = JavaWarmHost.class.getName().replace('.', '/');

  /** The members of the JDK that are replaced by the host's own. */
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

  private final Set<String> own;
  private final SortedSet<String> refusals = new TreeSet<>();
  private final Map<String, byte[]> files = new TreeMap<>();

  /** The class files are by their paths. */
  public WarmClasses(Map<String, byte[]> classes) {
    own = classes.keySet();
    try {
      classes.forEach(
          (name, bytes) -> files.put(JavaWarmHost.FOLDER + "/" + name, redirect(bytes)));
    } catch (IllegalArgumentException unknownVersion) {
      refusals.add("this JDK is newer than the warm host knows");
    }
  }

  /** The changed classes, by their paths. */
  public Map<String, byte[]> files() {
    return files;
  }

  /** Why the host must not run the program, or null if it may. */
  public @Nullable String refusal() {
    return refusals.isEmpty() ? null : refusals.first();
  }

  private byte[] redirect(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new Redirector(
                super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        };
    ClassReader reader = new ClassReader(classFile);
    // A call of an inherited member names the subclass, so every member of the superclass must be
    // allowed.
    String superclass = requireNonNullElse(reader.getSuperName(), "java/lang/Object");
    if (!isAllowed(superclass, "anyMember")) {
      refusals.add("it extends " + superclass.replace('/', '.'));
    }
    reader.accept(visitor, 0);
    return writer.toByteArray();
  }

  /** The class in which the program is to find a member. */
  private String ownerOf(String owner, String name) {
    String member = owner + "." + name;
    if (REDIRECTED.contains(member)) {
      return HOST;
    }
    if (!isAllowed(owner, name)) {
      refusals.add("it uses " + member.replace('/', '.'));
    }
    return owner;
  }

  private boolean isAllowed(String owner, String name) {
    return own.contains(owner + ".class") || ALLOWED.matcher(owner + "." + name).matches();
  }

  /**
   * JIT-compiled code needs less stack, so a thread that overflows in a new process might not in
   * the host.
   */
  private void checkStackSize(String owner, String name, String descriptor) {
    if (owner.equals("java/lang/Thread") && name.equals("<init>") && descriptor.contains(";J")) {
      refusals.add("it sets the stack size of a thread");
    }
  }

  private final class Redirector extends MethodVisitor {
    Redirector(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      super.visitFieldInsn(opcode, ownerOf(owner, name), name, descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      checkStackSize(owner, name, descriptor);
      super.visitMethodInsn(opcode, ownerOf(owner, name), name, descriptor, isInterface);
    }

    /** A method reference, such as {@code System::exit}, is among these arguments. */
    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      Object[] redirected =
          Stream.of(arguments)
              .map(value -> value instanceof Handle handle ? redirect(handle) : value)
              .toArray();
      super.visitInvokeDynamicInsn(name, descriptor, redirect(bootstrap), redirected);
    }

    private Handle redirect(Handle handle) {
      checkStackSize(handle.getOwner(), handle.getName(), handle.getDesc());
      return new Handle(
          handle.getTag(),
          ownerOf(handle.getOwner(), handle.getName()),
          handle.getName(),
          handle.getDesc(),
          handle.isInterface());
    }
  }
}
