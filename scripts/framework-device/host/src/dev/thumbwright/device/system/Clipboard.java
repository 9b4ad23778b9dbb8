package dev.thumbwright.device.system;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.IClipboard;

/** One clip, which every app and the shell may read. */
final class Clipboard extends IClipboard.Default {
  private volatile ClipData clip;

  @Override
  public void setPrimaryClip(ClipData clip, String app, String tag, int user, int device) {
    this.clip = clip;
  }

  @Override
  public void clearPrimaryClip(String app, String tag, int user, int device) {
    clip = null;
  }

  @Override
  public ClipData getPrimaryClip(String app, String tag, int user, int device) {
    return clip;
  }

  @Override
  public ClipDescription getPrimaryClipDescription(String app, String tag, int user, int device) {
    return clip == null ? null : clip.getDescription();
  }

  @Override
  public boolean hasPrimaryClip(String app, String tag, int user, int device) {
    return clip != null;
  }

  @Override
  public boolean hasClipboardText(String app, String tag, int user, int device) {
    return clip != null && clip.getItemAt(0).getText() != null;
  }
}
