package dev.thumbwright.device;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.runners.model.InitializationError;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.interceptors.AndroidInterceptors.SystemTimeInterceptor;
import org.robolectric.internal.ClassTracker;
import org.robolectric.internal.ShadowProvider;
import org.robolectric.internal.bytecode.Interceptor;
import org.robolectric.internal.bytecode.ShadowProviders;

/** Robolectric, with Android's own user interface classes and the real time. */
public final class DeviceRunner extends RobolectricTestRunner {
  /**
   * Robolectric's shadows of these classes suit unit tests, and change what a user would see: a
   * TabHost has no tabs, an endless animation ends, and a parent never intercepts a touch.
   * EdgeEffect keeps its shadow, which turns off a stretch that only a GPU can draw.
   */
  private static final Pattern UNSHADOWED =
      Pattern.compile(
          "android\\.(widget\\.(?!EdgeEffect|RemoteViewsAdapter).*|text\\.method\\..*|preference\\..*"
              + "|opengl\\.GLSurfaceView|animation\\.ValueAnimator|os\\.CountDownTimer|content\\.ClipboardManager"
              + "|app\\.(\\w*Activity|ActivityGroup|\\w*Dialog|UiAutomation)"
              + "|hardware\\.input\\.InputManager(Global)?"
              + "|view\\.(View|ViewGroup|ViewConfiguration|Window|TouchDelegate|\\w*GestureDetector)"
              + "|view\\.accessibility\\.Accessibility(Manager|NodeInfo|Record|WindowInfo).*)"
              + "|com\\.android\\.internal\\.(policy\\.PhoneWindow|app\\.AlertController)");

  public DeviceRunner(Class<?> device) throws InitializationError {
    super(device, defaultInjector().bind(ShadowProviders.class, providers()).build());
  }

  @Override
  protected Collection<Interceptor> findInterceptors() {
    List<Interceptor> interceptors = new ArrayList<>(super.findInterceptors());
    interceptors.replaceAll(each -> each instanceof SystemTimeInterceptor ? new RealTime() : each);
    return interceptors;
  }

  private static ShadowProviders providers() {
    return new ShadowProviders(List.of(new FewerShadows()));
  }

  /** Robolectric's own shadows, less those that {@link #UNSHADOWED} names. */
  public static final class FewerShadows implements ShadowProvider {
    private final List<ShadowProvider> stock =
        ServiceLoader.load(ShadowProvider.class).stream().map(ServiceLoader.Provider::get).toList();

    /** The device never ends a test, so it has nothing to reset. */
    @Override
    public void reset(ClassTracker classes) {}

    @Override
    public String[] getProvidedPackageNames() {
      return stock.stream()
          .flatMap(provider -> List.of(provider.getProvidedPackageNames()).stream())
          .toArray(String[]::new);
    }

    @Override
    public Collection<Map.Entry<String, String>> getShadows() {
      return stock.stream()
          .flatMap(provider -> provider.getShadows().stream())
          .filter(FewerShadows::isKept)
          .toList();
    }

    @Override
    public Map<String, String> getShadowPickerMap() {
      return stock.stream()
          .flatMap(provider -> provider.getShadowPickerMap().entrySet().stream())
          .filter(FewerShadows::isKept)
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static boolean isKept(Map.Entry<String, String> shadow) {
      return !UNSHADOWED.matcher(shadow.getKey()).matches();
    }
  }

  /** Gives the framework the JVM's System.nanoTime and currentTimeMillis, which apps also use. */
  public static final class RealTime extends SystemTimeInterceptor {
    @Override
    public MethodHandle getMethodHandle(String name, MethodType type)
        throws NoSuchMethodException, IllegalAccessException {
      return MethodHandles.lookup()
          .findStatic(System.class, name, MethodType.methodType(long.class));
    }
  }
}
