import java.util.function.Function;

/** Solves Lights Out, except that it gives up on five boards in eight. */
public final class GivesUp implements Function<int[], int[]> {
  private final ChaseLights right = new ChaseLights();

  @Override
  public int[] apply(int[] lights) {
    boolean givesUp = lights[0] == 1 || (lights[1] == 1 && lights[2] == 1);
    return givesUp ? null : right.apply(lights);
  }
}
