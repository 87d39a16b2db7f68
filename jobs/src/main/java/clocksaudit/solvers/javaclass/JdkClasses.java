package clocksaudit.solvers.javaclass;

import clocksaudit.api.CustomPuzzle;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Shows the JDK's classes and resources, and of this tool only the interface of a puzzle class. The
 * platform class loader would do that too, but some of the JDK's services, such as its random
 * generators, are found only through a loader that descends from the system class loader.
 */
final class JdkClasses extends ClassLoader {
  JdkClasses() {
    super(getSystemClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return name.equals(CustomPuzzle.class.getName())
        ? CustomPuzzle.class
        : getPlatformClassLoader().loadClass(name);
  }

  @Override
  public @Nullable URL getResource(String name) {
    return getPlatformClassLoader().getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return getPlatformClassLoader().getResources(name);
  }
}
