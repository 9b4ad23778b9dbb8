package dev.thumbwright.agent;

import dev.thumbwright.agent.Screen.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The screen of {@link FakePlatform}: a slider, a switch in a row, and two fields. */
final class FakeApp implements Platform.Automation, Platform.Field {
  static final int KEY_A = 29;

  private static final String DEMO = "dev.thumbwright.demo";
  private static final int KEY_LEFT = 21;
  private static final int KEY_V = 50;
  private static final int KEY_DEL = 67;
  private static final int ROW_HEIGHT = 100;

  /** What the app does each time that it is asked for its trees. */
  volatile Runnable beforeWalk = () -> {};

  /** The same, for its windows alone. */
  volatile Runnable beforeListing = () -> {};

  private final FakePlatform platform;
  volatile boolean airplane;
  private volatile String email = "";

  /** How many reads of the field give its old text after a change, as in Compose. */
  volatile int lateReads;

  private volatile int staleReads;
  private volatile String reported = "";
  private volatile int cursor;
  private volatile boolean allSelected;

  FakeApp(FakePlatform platform) {
    this.platform = platform;
  }

  void click(Motion.Pointer at) {
    if (at.y >= ROW_HEIGHT) return;
    airplane = !airplane;
    Platform.Listener listener = platform.listener;
    if (listener == null) return;
    listener.onEvent();
    listener.onToast("Mobile data is off", DEMO);
  }

  void key(Key key) {
    if (key.meta != 0) {
      allSelected = key.code == KEY_A;
      if (key.code == KEY_V) paste();
    } else if (key.code == KEY_LEFT) cursor--;
    else if (key.code == KEY_DEL && allSelected) setText("");
    else if (key.code >= KEY_A && key.code < KEY_A + 26)
      insert(String.valueOf((char) ('a' + key.code - KEY_A)));
  }

  @Override
  public List<Screen.Window> windows(
      List<Screen.Display> displays, boolean withTrees, Runnable betweenQueries) {
    (withTrees ? beforeWalk : beforeListing).run();
    betweenQueries.run();
    List<Screen.Window> windows = new ArrayList<>();
    for (Screen.Display display : displays) {
      Screen.Window window = new Screen.Window();
      window.display = display.id;
      window.focused = display.id == 0;
      window.app = window.focused ? DEMO : "dev.thumbwright.panel";
      window.bounds = new int[] {0, 0, display.width, display.height};
      window.region.add(window.bounds);
      if (withTrees) window.root = window.focused ? root() : new Node();
      windows.add(window);
    }
    return windows;
  }

  @Override
  public Platform.Field focusedField(int display) {
    return this;
  }

  /** Each character is ten pixels wide. */
  @Override
  public List<int[]> characterBounds(Screen.Display display, Screen.TextRange range) {
    List<int[]> boxes = new ArrayList<>();
    for (Node node : root().children) {
      if (!node.text.equals(range.text) || !Arrays.equals(node.bounds, range.bounds)) continue;
      for (int i = range.start; i < range.end; i++) {
        boxes.add(new int[] {10 * i, 0, 10 * i + 10, ROW_HEIGHT});
      }
    }
    return boxes;
  }

  @Override
  public void close() {
    platform.listener = null;
  }

  @Override
  public String text() {
    if (platform.switches.contains("password")) return null;
    if (lateReads > 0 && !reported.equals(email) && staleReads++ < lateReads) return reported;
    staleReads = 0;
    return reported = email;
  }

  @Override
  public int[] selection() {
    return allSelected ? new int[] {email.length(), 0} : new int[] {cursor, cursor};
  }

  @Override
  public boolean setText(String text) {
    email = text;
    return moveCursor(text.length());
  }

  @Override
  public boolean moveCursor(int position) {
    cursor = position;
    allSelected = false;
    return true;
  }

  @Override
  public boolean paste() {
    insert(platform.text());
    return true;
  }

  private void insert(String text) {
    email = email.substring(0, cursor) + text + email.substring(cursor);
    cursor += text.length();
  }

  private Node root() {
    Node root = node("FrameLayout", "root", "", 0);
    Node row = node("LinearLayout", "airplane_row", "", Node.CLICKABLE);
    row.children.add(
        node("Switch", "airplane", "", Node.CHECKABLE | (airplane ? Node.CHECKED : 0)));
    Node volume = node("SeekBar", "volume", "", 0);
    volume.range = "0.0 100.0 30.0";
    Node code = node("EditText", "code", "Code", Node.CLICKABLE | Node.SHOWING_HINT);
    code.hint = "Code";
    root.children.addAll(
        List.of(row, volume, code, node("EditText", "email", email, Node.FOCUSED)));
    if (platform.switches.contains("restless")) {
      root.children.add(node("TextView", "tick", "Tick " + Math.abs(System.nanoTime()), 0));
    }
    return root;
  }

  private static Node node(String widget, String id, String text, int flags) {
    Node node = new Node();
    node.className = "android.widget." + widget;
    node.app = DEMO;
    node.id = DEMO + ":id/" + id;
    node.text = text;
    node.flags = flags | Node.ENABLED;
    node.bounds = new int[] {0, 0, 1080, ROW_HEIGHT};
    return node;
  }
}
