package dev.thumbwright.device.system;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManager.LayoutParams;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The compositor. It draws at full size only when someone asks for the pixels. */
public final class Screen {
  public static final Rect BOUNDS = new Rect(0, 0, 1080, 2400);

  /** Frames that nobody looks at are drawn this much smaller. */
  private static final int SHRINK = 12;

  private final AtomicLong version = new AtomicLong();
  private Bitmap scratch;

  /** Grows whenever the picture may have changed. */
  public long version() {
    return version.get();
  }

  public void drawFrame(ViewRootImpl root) {
    if (scratch == null) scratch = bitmap(BOUNDS.width() / SHRINK, BOUNDS.height() / SHRINK);
    Canvas canvas = new Canvas(scratch);
    canvas.scale(1f / SHRINK, 1f / SHRINK);
    root.getView().draw(canvas);
    invalidate();
    Services.windows.onDrawn(root);
  }

  /** The whole display, scaled to a size, as RGBA bytes. */
  public byte[] pixels(int width, int height) {
    Bitmap bitmap = capture(width, height);
    ByteBuffer pixels = ByteBuffer.allocate(bitmap.getByteCount());
    bitmap.copyPixelsToBuffer(pixels);
    bitmap.recycle();
    return pixels.array();
  }

  /** The caller recycles it. */
  public Bitmap capture(int width, int height) {
    Bitmap bitmap = bitmap(width, height);
    Canvas canvas = new Canvas(bitmap);
    canvas.drawColor(Color.BLACK);
    canvas.scale((float) width / BOUNDS.width(), (float) height / BOUNDS.height());
    MainThread.run(
        () -> {
          List<Window> windows = Services.windows.visible();
          for (int i = windows.size() - 1; i >= 0; i--) draw(windows.get(i), canvas);
        });
    return bitmap;
  }

  void invalidate() {
    version.incrementAndGet();
  }

  private static void draw(Window window, Canvas canvas) {
    if (window.has(LayoutParams.FLAG_DIM_BEHIND)) {
      canvas.drawColor(Color.argb(window.attributes.dimAmount, 0, 0, 0));
    }
    View view = window.root.getView();
    int saved = canvas.save();
    canvas.clipRect(window.frame);
    canvas.translate(window.frame.left, window.frame.top);
    if (window.has(LayoutParams.FLAG_SECURE)) canvas.drawColor(Color.BLACK);
    else if (view != null) view.draw(canvas);
    canvas.restoreToCount(saved);
  }

  private static Bitmap bitmap(int width, int height) {
    return Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
  }
}
