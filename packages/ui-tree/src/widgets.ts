// The first match wins.
const CLASS_ENDINGS = [
  [/(EditText|AutoCompleteTextView|SearchAutoComplete)$/, 'field'],
  [/(Switch|SwitchCompat|SwitchMaterial|ToggleButton|SlidingButton)$/, 'switch'],
  [/(CheckBox|CheckedTextView)$/, 'checkbox'],
  [/RadioButton$/, 'radio'],
  [/(SeekBar|RatingBar|Slider)$/, 'slider'],
  [/(ProgressBar|ProgressIndicator)$/, 'progress'],
  [/Spinner$/, 'dropdown'],
  [/NumberPicker$/, 'wheel'],
  [/[.$](Tab|TabView)$/, 'tab'],
  [/Button$/, 'button'],
  [/(ImageView|\.Image)$/, 'image'],
  [/WebView$/, 'web'],
  [/(SurfaceView|TextureView|VideoView)$/, 'surface'],
  [/(ListView|GridView|AdapterView|Gallery)$/, 'adapter'],
  [/RecyclerView$/, 'recycler'],
  [/ViewPager2?$/, 'pager'],
  [/ScrollView$/, 'scroller'],
  [/DrawerLayout$/, 'drawer'],
] as const;

/** What a view's class says that it is. Compose, Flutter and browsers borrow the native names. */
export type Widget = (typeof CLASS_ENDINGS)[number][1] | 'other';

export function widgetOf(className: string): Widget {
  return CLASS_ENDINGS.find(([ending]) => ending.test(className))?.[1] ?? 'other';
}

export function isToggle(widget: string): widget is 'switch' | 'checkbox' | 'radio' {
  return widget === 'switch' || widget === 'checkbox' || widget === 'radio';
}

/** Whether the widget's children are rows, whether or not there are enough of them to scroll. */
export function isCollection(widget: Widget): boolean {
  return widget === 'adapter' || widget === 'recycler' || widget === 'pager';
}
