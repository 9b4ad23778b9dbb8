package dev.thumbwright.device.system;

import android.app.ListActivity;
import android.content.Intent;
import android.content.pm.ResolveInfo;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import java.util.List;

/** The home screen: a list of the installed apps. */
public final class Launcher extends ListActivity {
  static final String PACKAGE = "dev.thumbwright.launcher";

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Services.apps.onChange = this::listApps;
    listApps();
  }

  private void listApps() {
    Intent main = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
    List<ResolveInfo> entries = Services.apps.query(main);
    List<CharSequence> labels =
        entries.stream().map(entry -> entry.loadLabel(getPackageManager())).toList();
    setListAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, labels));
    getListView()
        .setOnItemClickListener(
            (list, row, position, id) ->
                startActivity(
                    new Intent(main)
                        .setComponent(entries.get(position).activityInfo.getComponentName())));
  }
}
