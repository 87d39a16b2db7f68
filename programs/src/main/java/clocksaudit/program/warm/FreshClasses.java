package clocksaudit.program.warm;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Loads a program's classes anew, and so with all their static fields as at the start of a process.
 * It runs in the {@link JavaWarmHost}, where it has nothing but the JDK.
 */
public final class FreshClasses extends ClassLoader {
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
      return name.equals(JavaWarmHost.class.getName())
          ? JavaWarmHost.class
          : super.loadClass(name, resolve);
    }
    synchronized (this) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
    }
  }

  /**
   * The main method that this class declares with suitable parameters, or null. Its access and its
   * return type are not checked.
   */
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
}
