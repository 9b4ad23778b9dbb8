package dev.thumbwright.agent;

import java.util.List;

/** A small picture of a display, which is cheap to take and to compare. */
final class Thumbnail {
  private static final int LONG_EDGE = 400;
  private static final int PIXEL_BYTES = 4;

  /** Dithering moves a channel by up to this much. */
  private static final int NOISE = 8;

  /** The system bars lie within this share of the edges, and show over a secure window. */
  private static final double BAR_SHARE = 0.1;

  final Screen.Display display;
  final long takenAt = Events.now();
  private final int width;
  private final int height;
  private final byte[] pixels;

  private Thumbnail(Screen.Display display, int width, int height, byte[] pixels) {
    this.display = display;
    this.width = width;
    this.height = height;
    this.pixels = pixels;
  }

  /** Null when the display is off or its picture is black, as that of a secure window is. */
  static Thumbnail take(Platform platform, Screen.Display display) {
    if (!display.on) return null;
    double scale = Math.min(1, (double) LONG_EDGE / Math.max(display.width, display.height));
    int width = (int) Math.max(1, Math.round(display.width * scale));
    int height = (int) Math.max(1, Math.round(display.height * scale));
    byte[] pixels = platform.capturePixels(display, width, height);
    return isBlack(pixels, width, height) ? null : new Thumbnail(display, width, height, pixels);
  }

  /**
   * The share of the display that a box around all differences covers, or 0 with none. The
   * rectangles to ignore are in the display's own pixels.
   */
  double difference(Thumbnail other, List<int[]> ignored) {
    if (width != other.width || height != other.height) return 1;
    if (pixels == other.pixels) return 0;
    int left = width;
    int top = height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (!differ(pixels, other.pixels, (y * width + x) * PIXEL_BYTES) || touches(ignored, x, y))
          continue;
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + 1);
        bottom = y + 1;
      }
    }
    return right == 0 ? 0 : (double) (right - left) * (bottom - top) / (width * height);
  }

  static boolean differ(byte[] pixels, byte[] others, int at) {
    for (int channel = at; channel < at + 3; channel++) {
      if (Math.abs((pixels[channel] & 0xff) - (others[channel] & 0xff)) > NOISE) return true;
    }
    return false;
  }

  /** Scaling blurs a pixel into its neighbours, so they count too. */
  private boolean touches(List<int[]> rectangles, int x, int y) {
    double scale = (double) display.width / width;
    for (int[] edges : rectangles) {
      if ((x + 2) * scale > edges[0]
          && (y + 2) * scale > edges[1]
          && (x - 1) * scale < edges[2]
          && (y - 1) * scale < edges[3]) {
        return true;
      }
    }
    return false;
  }

  static boolean isBlack(byte[] pixels, int width, int height) {
    int edge = (int) (BAR_SHARE * Math.max(width, height));
    for (int y = edge; y < height - edge; y++) {
      for (int x = edge; x < width - edge; x++) {
        int at = (y * width + x) * PIXEL_BYTES;
        if ((pixels[at] | pixels[at + 1] | pixels[at + 2]) != 0) return false;
      }
    }
    return true;
  }
}
