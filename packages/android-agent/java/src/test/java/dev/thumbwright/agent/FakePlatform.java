package dev.thumbwright.agent;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import javax.imageio.ImageIO;
import org.json.JSONObject;

/** The device of the contract suite's rig. It refuses a touch stream that Android would. */
final class FakePlatform implements Platform, Platform.Clipboard {
  /** The rig's switches that are on. */
  final Set<String> switches = ConcurrentHashMap.newKeySet();

  final FakeApp app = new FakeApp(this);
  volatile Listener listener;
  volatile boolean stuck;

  /** The picture is white but for this patch in the top left corner. */
  volatile int[] patch = new int[4];

  /** The patch's grey in each capture, by the capture's number. */
  volatile IntUnaryOperator shade = capture -> 255;

  final AtomicInteger captures = new AtomicInteger();

  private final List<JSONObject> events = new ArrayList<>();
  private final Map<Integer, Motion.Pointer> down = new HashMap<>();
  private volatile String clip = "";

  synchronized List<JSONObject> events() {
    return new ArrayList<>(events);
  }

  @Override
  public int apiLevel() {
    return 35;
  }

  @Override
  public long uptime() {
    return Events.now();
  }

  @Override
  public List<Screen.Display> displays() {
    return List.of(
        display(0, "4619827259835644801", 1080, 2400),
        display(2, "4619827551948147201", 1280, 720));
  }

  @Override
  public List<Screen.Task> tasks() {
    List<Screen.Task> tasks = new ArrayList<>();
    for (Screen.Window window : app.windows(displays(), false, () -> {})) {
      Screen.Task task = new Screen.Task();
      task.display = window.display;
      task.app = window.app;
      task.activity = window.app + ".MainActivity";
      task.bounds = window.bounds;
      tasks.add(task);
    }
    return tasks;
  }

  @Override
  public boolean locked() {
    return false;
  }

  @Override
  public Automation connect(Listener listener) {
    if (switches.contains("slotTaken") || this.listener != null) {
      throw new Failure("AUTOMATION_BUSY", "another tool holds the slot");
    }
    this.listener = listener;
    return app;
  }

  @Override
  public void checkInput() {}

  @Override
  public boolean inject(Motion motion) {
    admit();
    synchronized (this) {
      boolean lands = motion.action == Motion.DOWN || motion.action == Motion.POINTER_DOWN;
      boolean alone = motion.action == Motion.DOWN || motion.action == Motion.UP;
      boolean joins = motion.action == Motion.POINTER_DOWN || motion.action == Motion.POINTER_UP;
      int count = motion.pointers.size();
      if (count != down.size() + (lands ? 1 : 0) || (alone && count != 1) || (joins && count < 2))
        return false;
      for (int i = 0; i < count; i++) {
        Motion.Pointer pointer = motion.pointers.get(i);
        Motion.Pointer was = down.put(pointer.id, pointer);
        if (motion.action == Motion.MOVE) {
          if (was.x != pointer.x || was.y != pointer.y) touch("move", motion, pointer);
        } else if (motion.action == Motion.CANCEL || i == motion.index) {
          touch(lands ? "down" : motion.cancelled ? "cancel" : "up", motion, pointer);
          if (!lands) down.remove(pointer.id);
          if (motion.action == Motion.UP) app.click(pointer);
        }
      }
      return true;
    }
  }

  @Override
  public boolean inject(Key key) {
    admit();
    record(
        Map.of(
            "type",
            "key",
            "action",
            key.down ? "down" : "up",
            "code",
            key.code,
            "meta",
            key.meta,
            "source",
            key.source,
            "repeat",
            key.repeat,
            "longPress",
            key.repeat == 1,
            "display",
            key.display));
    if (key.down) app.key(key);
    return true;
  }

  @Override
  public boolean injectAxes(int display, Map<Integer, Float> axes) {
    admit();
    Map<String, Float> named = new HashMap<>();
    axes.forEach((axis, value) -> named.put(axis.toString(), value));
    record(Map.of("type", "axes", "axes", new JSONObject(named)));
    return true;
  }

  /** Its key map has the small letters. */
  @Override
  public List<Key> keysFor(String text) {
    if (!text.matches("[a-z]*")) return null;
    List<Key> keys = new ArrayList<>();
    for (char letter : text.toCharArray()) {
      keys.add(new Key(true, FakeApp.KEY_A + letter - 'a', 0));
      keys.add(new Key(false, FakeApp.KEY_A + letter - 'a', 0));
    }
    return keys;
  }

  @Override
  public Clipboard clipboard() {
    return this;
  }

  @Override
  public void check() {}

  @Override
  public String text() {
    return clip;
  }

  @Override
  public void setText(String text) {
    clip = text;
  }

  @Override
  public Runnable borrow(String text) {
    String saved = clip;
    clip = text;
    return () -> clip = saved;
  }

  @Override
  public byte[] encodeJpeg(byte[] pixels, int width, int height, int quality) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    IntBuffer rgba = ByteBuffer.wrap(pixels).asIntBuffer();
    for (int at = 0; at < width * height; at++)
      image.setRGB(at % width, at / width, rgba.get(at) >> 8);
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "jpeg", jpeg);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jpeg.toByteArray();
  }

  @Override
  public byte[] capturePixels(Screen.Display display, int width, int height) {
    byte[] pixels = new byte[width * height * 4];
    Arrays.fill(pixels, (byte) 255);
    byte grey = (byte) shade.applyAsInt(captures.getAndIncrement());
    int rows = patch[3] * height / display.height;
    int rowBytes = patch[2] * width / display.width * 4;
    for (int y = 0; y < rows; y++)
      Arrays.fill(pixels, y * width * 4, y * width * 4 + rowBytes, grey);
    // The switch is a blue square whose edges lie on those of tiles.
    for (int y = 320; app.airplane && width == 1080 && y < 384; y++) {
      for (int x = 640; x < 704; x++)
        ByteBuffer.wrap(pixels).putInt((y * width + x) * 4, 0x2040ffff);
    }
    return pixels;
  }

  private void admit() {
    if (switches.contains("inputDenied")) {
      throw new SecurityException(
          "Injecting to another application requires INJECT_EVENTS permission");
    }
    while (switches.contains("hung")) {
      stuck = true;
      LockSupport.park();
    }
  }

  private void touch(String action, Motion motion, Motion.Pointer pointer) {
    record(
        Map.of(
            "type",
            "touch",
            "action",
            action,
            "pointer",
            pointer.id,
            "x",
            pointer.x,
            "downTime",
            motion.downTime));
  }

  private synchronized void record(Map<String, Object> event) {
    events.add(new JSONObject(event));
  }

  private static Screen.Display display(int id, String physicalId, int width, int height) {
    Screen.Display display = new Screen.Display();
    display.id = id;
    display.uniqueId = "local:" + physicalId;
    display.width = width;
    display.height = height;
    display.density = 420;
    display.on = true;
    return display;
  }
}
