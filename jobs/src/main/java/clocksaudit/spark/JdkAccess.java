package clocksaudit.spark;

import clocksaudit.text.UnfinishedException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * In standalone cluster deploy mode, unless submitted by REST, Spark starts the driver without the
 * --add-opens flags that it gives every other JVM, and its Kryo serialiser cannot start. This opens
 * the same packages from within, so that the jar needs no flags there either. Everywhere else it
 * does nothing.
 */
final class JdkAccess {
  private static final Pattern OPENS = Pattern.compile("--add-opens=java\\.base/([\\w.]+)=");

  private JdkAccess() {}

  static void grant() {
    Module base = ByteBuffer.class.getModule();
    if (base.isOpen(ByteBuffer.class.getPackageName(), JdkAccess.class.getModule())) {
      return;
    }
    try {
      MethodHandle open =
          trustedLookup()
              .findVirtual(
                  Module.class,
                  "implAddOpensToAllUnnamed",
                  MethodType.methodType(void.class, String.class));
      for (Matcher flag = OPENS.matcher(JavaModuleOptions.defaultModuleOptions()); flag.find(); ) {
        // Spark lists a package that newer JDKs no longer have.
        if (base.getPackages().contains(flag.group(1))) {
          open.invoke(base, flag.group(1));
        }
      }
    } catch (Throwable e) {
      throw new UnfinishedException(
          "Spark started the driver without its --add-opens flags. Pass those of conf/jvm.options with --driver-java-options, or use client mode.",
          e);
    }
  }

  /** The JDK offers no public way for a running program to open a package. */
  private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Field lookup = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
    Object holder = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup);
    Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup);
    return (MethodHandles.Lookup)
        type.getMethod("getObject", Object.class, long.class).invoke(unsafe, holder, offset);
  }
}
