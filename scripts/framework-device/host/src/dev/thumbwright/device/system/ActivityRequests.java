package dev.thumbwright.device.system;

import android.app.Activity;
import android.app.IActivityClientController;
import android.app.IRequestFinishCallback;
import android.app.Instrumentation;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;

/** What an activity asks of the system. */
final class ActivityRequests extends IActivityClientController.Default {
  private final Activities activities = Services.activities;

  @Override
  public void activityIdle(IBinder token, Configuration configuration, boolean stopProfiling) {
    if (activities.top().token == token) MainThread.post(activities::onIdle);
  }

  @Override
  public boolean finishActivity(IBinder token, int resultCode, Intent data, int finishTask) {
    ActivityRecord record = activities.find(token);
    if (record != null) activities.finish(record, resultCode, data);
    return true;
  }

  @Override
  public boolean finishActivityAffinity(IBinder token) {
    int task = getTaskForActivity(token, false);
    for (ActivityRecord record : activities.stack) {
      if (record.task == task) activities.finish(record, Activity.RESULT_CANCELED, null);
    }
    return true;
  }

  @Override
  public void onBackPressed(IBinder token, IRequestFinishCallback callback) throws RemoteException {
    if (activities.stack.size() > 1) callback.requestFinish();
  }

  @Override
  public boolean moveActivityTaskToBack(IBinder token, boolean nonRoot) {
    activities.goHome();
    return true;
  }

  @Override
  public int getTaskForActivity(IBinder token, boolean onlyRoot) {
    ActivityRecord record = activities.find(token);
    return record == null || (onlyRoot && !activities.isRoot(record)) ? -1 : record.task;
  }

  @Override
  public boolean willActivityBeVisible(IBinder token) {
    return activities.top().token == token;
  }

  @Override
  public boolean isTopOfTask(IBinder token) {
    return activities.top().token == token;
  }

  @Override
  public ComponentName getCallingActivity(IBinder token) {
    ActivityRecord record = activities.find(token);
    return record == null || record.requestCode < 0 ? null : record.caller.component();
  }

  /** Every startActivity goes through the instrumentation, where Robolectric would only log it. */
  static final class Starts extends Instrumentation {
    @Override
    public ActivityResult execStartActivity(
        Context who,
        IBinder thread,
        IBinder token,
        Activity target,
        Intent intent,
        int requestCode,
        Bundle options) {
      return execStartActivity(who, thread, token, (String) null, intent, requestCode, options);
    }

    @Override
    public ActivityResult execStartActivity(
        Context who,
        IBinder thread,
        IBinder token,
        String resultWho,
        Intent intent,
        int requestCode,
        Bundle options) {
      MainThread.run(
          () -> {
            ActivityRecord caller = Services.activities.find(token);
            if (caller == null) caller = Services.activities.top();
            ActivityRecord started = Services.activities.start(intent, caller);
            if (started == null) return;
            started.resultWho = resultWho;
            started.requestCode = requestCode;
          });
      return null;
    }

    @Override
    public void execStartActivities(
        Context who, IBinder thread, IBinder token, Activity target, Intent[] all, Bundle options) {
      for (Intent intent : all) execStartActivity(who, thread, token, target, intent, -1, options);
    }
  }
}
