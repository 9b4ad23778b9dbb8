package dev.thumbwright.device.shell;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import dev.thumbwright.device.system.Screen;
import dev.thumbwright.device.system.Services;
import dev.thumbwright.device.system.Window;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * A checksum of the screen's pixels, less the cursors and scroll bars that come and go with time.
 */
final class Picture {
  private static final int SHRINK = 4;
  private static final int HANDLE = 96;
  private static long version = -1;
  private static long checksum;

  private Picture() {}

  static long checksum() {
    if (version == Services.screen.version()) return checksum;
    version = Services.screen.version();
    Bitmap bitmap =
        Services.screen.capture(Screen.BOUNDS.width() / SHRINK, Screen.BOUNDS.height() / SHRINK);
    Canvas canvas = new Canvas(bitmap);
    canvas.scale(1f / SHRINK, 1f / SHRINK);
    for (Window window : Services.windows.visible()) mask(window.root.getView(), canvas);
    ByteBuffer pixels = ByteBuffer.allocate(bitmap.getByteCount());
    bitmap.copyPixelsToBuffer(pixels);
    bitmap.recycle();
    CRC32 crc = new CRC32();
    crc.update(pixels.array());
    checksum = crc.getValue();
    return checksum;
  }

  private static void mask(View view, Canvas canvas) {
    if (view == null || view.getVisibility() != View.VISIBLE) return;
    Rect box = new Rect();
    view.getBoundsOnScreen(box);
    if (view.isFocused() && view.onCheckIsTextEditor()) {
      // The cursor's handle hangs below the text.
      fill(new Rect(box.left - HANDLE, box.top, box.right + HANDLE, box.bottom + HANDLE), canvas);
    }
    if (view.isVerticalScrollBarEnabled()) {
      int left = box.right - view.getPaddingRight() - view.getVerticalScrollbarWidth();
      fill(new Rect(left, box.top, box.right, box.bottom), canvas);
    }
    if (view.isHorizontalScrollBarEnabled()) {
      int top = box.bottom - view.getPaddingBottom() - view.getScrollBarSize();
      fill(new Rect(box.left, top, box.right, box.bottom), canvas);
    }
    if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) mask(group.getChildAt(i), canvas);
    }
  }

  private static void fill(Rect box, Canvas canvas) {
    canvas.drawRect(
        box.left - SHRINK, box.top - SHRINK, box.right + SHRINK, box.bottom + SHRINK, new Paint());
  }
}
