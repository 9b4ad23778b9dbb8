package dev.thumbwright.device.shadows;

import android.view.MotionEvent;
import android.view.VelocityTracker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/**
 * A finger's speed, as the slope of a line through its last 100 ms. Android fits a parabola there.
 * Robolectric's tracker does not know that a finger which rests has stopped, so every drag flings.
 */
@Implements(VelocityTracker.class)
public class Velocity {
  // Both are from VelocityTracker.cpp.
  private static final long HORIZON_MS = 100;
  private static final long STOPPED_MS = 40;

  private record Sample(long time, float x, float y) {}

  private final Map<Integer, Deque<Sample>> samples = new HashMap<>();
  private long lastTime;
  private int activePointer;
  private int units;
  private float limit;

  @Implementation
  protected void clear() {
    samples.clear();
  }

  @Implementation
  protected void addMovement(MotionEvent event) {
    int action = event.getActionMasked();
    long time = event.getEventTime();
    if (action == MotionEvent.ACTION_DOWN || time - lastTime > STOPPED_MS) clear();
    if (action == MotionEvent.ACTION_UP || action == MotionEvent.ACTION_POINTER_UP) return;
    lastTime = time;
    activePointer = event.getPointerId(0);
    for (int i = 0; i < event.getPointerCount(); i++) {
      Deque<Sample> own = samples.computeIfAbsent(event.getPointerId(i), id -> new ArrayDeque<>());
      own.add(new Sample(time, event.getX(i), event.getY(i)));
      own.removeIf(sample -> time - sample.time > HORIZON_MS);
    }
  }

  @Implementation
  protected void computeCurrentVelocity(int units) {
    computeCurrentVelocity(units, Float.MAX_VALUE);
  }

  @Implementation
  protected void computeCurrentVelocity(int units, float limit) {
    this.units = units;
    this.limit = limit;
  }

  @Implementation
  protected float getXVelocity() {
    return getXVelocity(activePointer);
  }

  @Implementation
  protected float getYVelocity() {
    return getYVelocity(activePointer);
  }

  @Implementation
  protected float getXVelocity(int pointer) {
    return slope(pointer, true);
  }

  @Implementation
  protected float getYVelocity(int pointer) {
    return slope(pointer, false);
  }

  private float slope(int pointer, boolean horizontal) {
    Deque<Sample> own = samples.get(pointer < 0 ? activePointer : pointer);
    if (own == null) return 0;
    double mean = own.stream().mapToLong(Sample::time).average().orElse(0);
    double rise = 0;
    double run = 0;
    for (Sample sample : own) {
      rise += (sample.time - mean) * (horizontal ? sample.x : sample.y);
      run += (sample.time - mean) * (sample.time - mean);
    }
    return run == 0 ? 0 : (float) Math.max(-limit, Math.min(limit, units * rise / run));
  }
}
