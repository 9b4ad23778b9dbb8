package dev.thumbwright.device.shell;

import android.graphics.Bitmap;
import android.graphics.PixelFormat;
import dev.thumbwright.device.system.Screen;
import dev.thumbwright.device.system.Services;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** `screencap`, raw or with -p. */
final class Screencap {
  private static final int SRGB = 1;

  private Screencap() {}

  static void run(List<String> args, Output output) {
    int width = Screen.BOUNDS.width();
    int height = Screen.BOUNDS.height();
    if (args.contains("-p")) {
      Bitmap bitmap = Services.screen.capture(width, height);
      bitmap.compress(Bitmap.CompressFormat.PNG, 100, output.bytes);
      bitmap.recycle();
      return;
    }
    ByteBuffer header = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    header.putInt(width).putInt(height).putInt(PixelFormat.RGBA_8888).putInt(SRGB);
    output.bytes.writeBytes(header.array());
    output.bytes.writeBytes(Services.screen.pixels(width, height));
  }
}
