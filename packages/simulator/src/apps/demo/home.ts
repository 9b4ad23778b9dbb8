import { listRow, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen, type Screen } from '../app.ts';
import { controls } from './controls.ts';
import { dialog } from './dialog.ts';
import { flutter } from './flutter.ts';
import { identicalRows } from './identical-rows.ts';
import { longList } from './long-list.ts';
import { reorder } from './reorder.ts';
import { secure } from './secure.ts';
import { ticker } from './ticker.ts';

/** A screen listed here gets a row on Home and becomes part of the app. */
export const MENU: Record<string, Screen> = {
  'Long list': longList,
  Dialog: dialog,
  'Identical rows': identicalRows,
  Controls: controls,
  Reorder: reorder,
  Flutter: flutter,
  'Live ticker': ticker,
  Secure: secure,
};

const STACK_TRACE = `java.lang.IllegalStateException: Crash requested
\tat dev.thumbwright.demo.MainActivity.onCrashClicked(MainActivity.kt:42)
\tat android.view.View.performClick(View.java:7659)
\tat android.os.Handler.dispatchMessage(Handler.java:100)
\tat android.app.ActivityThread.main(ActivityThread.java:8177)`;

export const home = defineScreen('home', {}, (_state, host) => {
  const rows = Object.entries(MENU).map(([label, screen]) =>
    listRow([text(label)], { onClick: () => host.open(screen) }),
  );
  rows.push(listRow([text('Crash')], { onClick: () => host.crash(STACK_TRACE) }));
  rows.push(listRow([text('Native abort')], { onClick: host.abort }));
  rows.push(listRow([text('Freeze')], { onClick: host.freeze }));
  return { content: titled('Home', scroller(rows, { padding: 0, gap: 0 })) };
});
