package dev.thumbwright.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Chooses the rectangles to encode, so that a client can bring its last frame up to date. */
final class Patches {
  /**
   * A JPEG decoder blends colour across the edge of a block. With one more block on each side, a
   * patch decodes to the very pixels that the whole frame would.
   */
  private static final int MARGIN = 16;

  /** Each patch has JPEG's tables to carry. */
  private static final int MOST_PATCHES = 12;

  private static final double MOST_SHARE = 0.7;

  private Patches() {}

  /** With no earlier digests, the one patch is the whole picture. */
  static List<int[]> since(long[] earlier, Picture picture) {
    Screen.Display display = picture.display;
    List<int[]> whole = Collections.singletonList(new int[] {0, 0, display.width, display.height});
    if (earlier == null) return whole;
    long[] digests = picture.digests();
    List<int[]> patches = new ArrayList<>();
    for (int reach = 0; reach == 0 || patches.size() > MOST_PATCHES; reach = 2 * reach + MARGIN) {
      patches.clear();
      for (int tile = 0; tile < digests.length; tile++) {
        if (digests[tile] != earlier[tile]) join(patches, around(tile, picture), reach);
      }
    }
    long area = 0;
    for (int[] patch : patches) area += (patch[2] - patch[0]) * (patch[3] - patch[1]);
    return area > MOST_SHARE * display.width * display.height ? whole : patches;
  }

  private static int[] around(int tile, Picture picture) {
    int left = tile % picture.columns * Picture.TILE;
    int top = tile / picture.columns * Picture.TILE;
    return new int[] {
      Math.max(0, left - MARGIN),
      Math.max(0, top - MARGIN),
      Math.min(picture.display.width, left + Picture.TILE + MARGIN),
      Math.min(picture.display.height, top + Picture.TILE + MARGIN)
    };
  }

  /** Adds a box, which takes in every patch that is within reach of it. */
  private static void join(List<int[]> patches, int[] box, int reach) {
    for (int i = patches.size() - 1; i >= 0; i--) {
      int[] patch = patches.get(i);
      int gapX = Math.max(patch[0] - box[2], box[0] - patch[2]);
      int gapY = Math.max(patch[1] - box[3], box[1] - patch[3]);
      if (Math.max(gapX, gapY) > reach) continue;
      box[0] = Math.min(box[0], patch[0]);
      box[1] = Math.min(box[1], patch[1]);
      box[2] = Math.max(box[2], patch[2]);
      box[3] = Math.max(box[3], patch[3]);
      patches.remove(i);
      // The box has grown, and may now reach a patch that it had passed.
      i = patches.size();
    }
    patches.add(box);
  }
}
