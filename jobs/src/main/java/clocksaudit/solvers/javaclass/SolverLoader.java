package clocksaudit.solvers.javaclass;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Loads a user's classes, and turns each call of Runtime.halt, and each method reference to it,
 * into one of Runtime.exit. A halt skips the shutdown hooks, so the ExitGuard would not run, and
 * halt(0) would look like a pass.
 */
final class SolverLoader extends URLClassLoader {
  private static final String RUNTIME = "java/lang/Runtime";
  private static final Handle HALT =
      new Handle(Opcodes.H_INVOKEVIRTUAL, RUNTIME, "halt", "(I)V", false);
  private static final Handle EXIT =
      new Handle(Opcodes.H_INVOKEVIRTUAL, RUNTIME, "exit", "(I)V", false);

  SolverLoader(URL[] jars) {
    super(jars, new JdkClasses());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes;
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      bytes = in == null ? new byte[0] : in.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    // A class file has each name after its length in two bytes.
    String text = new String(bytes, ISO_8859_1);
    if (!text.contains("\0\021" + RUNTIME) || !text.contains("\0\4halt")) {
      return super.findClass(name);
    }
    ClassWriter rewritten = new ClassWriter(0);
    new ClassReader(bytes).accept(new HaltToExit(rewritten), 0);
    bytes = rewritten.toByteArray();
    return defineClass(name, bytes, 0, bytes.length);
  }

  private static final class HaltToExit extends ClassVisitor {
    HaltToExit(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String signature, String[] exceptions) {
      return new MethodVisitor(api, super.visitMethod(access, name, type, signature, exceptions)) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String method, String descriptor, boolean isInterface) {
          boolean halts = owner.equals(RUNTIME) && method.equals(HALT.getName());
          super.visitMethodInsn(
              opcode, owner, halts ? EXIT.getName() : method, descriptor, isInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(
            String method, String descriptor, Handle bootstrap, Object... arguments) {
          Object[] changed =
              Stream.of(arguments).map(each -> HALT.equals(each) ? EXIT : each).toArray();
          super.visitInvokeDynamicInsn(method, descriptor, bootstrap, changed);
        }
      };
    }
  }
}
