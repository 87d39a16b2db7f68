package clocksaudit.program.solverclass;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Loads a user's classes, and turns each call of Runtime.halt into one of Runtime.exit. A halt runs
 * no shutdown hook, so the ExitGuard could not keep its status of 0 from reading as a pass.
 */
final class SolverLoader extends URLClassLoader {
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
    String text = new String(bytes, ISO_8859_1);
    if (!text.contains("java/lang/Runtime") || !text.contains("halt")) {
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
          boolean halts = owner.equals("java/lang/Runtime") && method.equals("halt");
          super.visitMethodInsn(opcode, owner, halts ? "exit" : method, descriptor, isInterface);
        }
      };
    }
  }
}
