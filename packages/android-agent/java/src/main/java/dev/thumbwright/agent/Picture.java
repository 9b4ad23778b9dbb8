package dev.thumbwright.agent;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/** Every pixel of a display at one moment, with a digest of each tile. */
final class Picture {
  /** A multiple of the 16 pixels that JPEG encodes together. */
  static final int TILE = 32;

  private static final int PIXEL_BYTES = 4;
  private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Where two pictures differ. */
  static final class Change {
    int pixels;

    /** The box around those pixels. */
    final int[] box = {Integer.MAX_VALUE, Integer.MAX_VALUE, 0, 0};
  }

  final Screen.Display display;
  final long takenAt = Events.now();
  final int columns;
  private final byte[] pixels;
  private volatile long[] digests;

  /** The last picture may be null. It lends its digests if nothing has been drawn since. */
  Picture(Platform platform, Screen.Display display, Picture last) {
    this.display = display;
    columns = (display.width + TILE - 1) / TILE;
    pixels = platform.capturePixels(display, display.width, display.height);
    if (last != null && last.pixels == pixels) digests = last.digests;
  }

  /** Row by row, from the top left tile. */
  synchronized long[] digests() {
    if (digests != null) return digests;
    long[] all = new long[columns * ((display.height + TILE - 1) / TILE)];
    IntBuffer source = ByteBuffer.wrap(pixels).order(ByteOrder.nativeOrder()).asIntBuffer();
    int[] row = new int[display.width];
    for (int y = 0; y < display.height; y++) {
      source.get(row);
      for (int column = 0, tile = y / TILE * columns; column < columns; column++, tile++) {
        long digest = all[tile];
        for (int x = column * TILE, end = Math.min(x + TILE, row.length); x < end; x++) {
          digest = Long.rotateLeft((digest + row[x]) * ODD_MULTIPLIER, 29);
        }
        all[tile] = digest;
      }
    }
    return digests = all;
  }

  Change changeSince(Picture other, List<int[]> ignored) {
    return compare(other, ignored, Integer.MAX_VALUE);
  }

  boolean differsFrom(Picture other, List<int[]> ignored) {
    return compare(other, ignored, 1).pixels > 0;
  }

  /** Compares pixels only in tiles whose digests differ, and stops once it has found enough. */
  private Change compare(Picture other, List<int[]> ignored, int enough) {
    Change change = new Change();
    if (!display.hasGeometryOf(other.display)) {
      change.pixels = display.width * display.height;
      System.arraycopy(new int[] {0, 0, display.width, display.height}, 0, change.box, 0, 4);
      return change;
    }
    // A mirror gives the same array until something is drawn.
    if (pixels == other.pixels) return change;
    long[] own = digests();
    long[] others = other.digests();
    for (int tile = 0; tile < own.length && change.pixels < enough; tile++) {
      if (own[tile] != others[tile]) compareTile(other, tile, ignored, change);
    }
    return change;
  }

  /** The pixels of a rectangle, as rows of RGBA bytes. */
  byte[] crop(int[] edges) {
    int rowBytes = (edges[2] - edges[0]) * PIXEL_BYTES;
    if (rowBytes * (edges[3] - edges[1]) == pixels.length) return pixels;
    byte[] part = new byte[rowBytes * (edges[3] - edges[1])];
    for (int y = edges[1]; y < edges[3]; y++) {
      int from = (y * display.width + edges[0]) * PIXEL_BYTES;
      System.arraycopy(pixels, from, part, (y - edges[1]) * rowBytes, rowBytes);
    }
    return part;
  }

  boolean isBlack() {
    return Thumbnail.isBlack(pixels, display.width, display.height);
  }

  private void compareTile(Picture other, int tile, List<int[]> ignored, Change change) {
    int left = tile % columns * TILE;
    int top = tile / columns * TILE;
    int right = Math.min(left + TILE, display.width);
    int bottom = Math.min(top + TILE, display.height);
    List<int[]> near = new ArrayList<>(ignored);
    near.removeIf(
        area -> area[0] >= right || area[1] >= bottom || area[2] <= left || area[3] <= top);
    int[] box = change.box;
    for (int y = top; y < bottom; y++) {
      for (int x = left; x < right; x++) {
        int at = (y * display.width + x) * PIXEL_BYTES;
        if (!Thumbnail.differ(pixels, other.pixels, at) || isInside(near, x, y)) continue;
        change.pixels++;
        box[0] = Math.min(box[0], x);
        box[1] = Math.min(box[1], y);
        box[2] = Math.max(box[2], x + 1);
        box[3] = Math.max(box[3], y + 1);
      }
    }
  }

  private static boolean isInside(List<int[]> areas, int x, int y) {
    for (int i = 0; i < areas.size(); i++) {
      int[] area = areas.get(i);
      if (x >= area[0] && y >= area[1] && x < area[2] && y < area[3]) return true;
    }
    return false;
  }
}
