/** Maestro's selector of a node in the view hierarchy, which a `maestro=` target holds as JSON. */
export interface NodeSelector {
  /** A regular expression for the whole text, hint or description. */
  text?: string;
  /** A regular expression for the whole resource id, or its part after the slash. */
  id?: string;
  css?: string;
  /** Counts from 0, top to bottom. A negative one counts from the end. */
  index?: number;
  enabled?: boolean;
  checked?: boolean;
  focused?: boolean;
  selected?: boolean;
  width?: number;
  height?: number;
  tolerance?: number;
  /** Any of `text`, `long-text` and `square`, parted by spaces. */
  traits?: string;
  below?: NodeSelector;
  above?: NodeSelector;
  leftOf?: NodeSelector;
  rightOf?: NodeSelector;
  childOf?: NodeSelector;
  containsChild?: NodeSelector;
  containsDescendants?: NodeSelector[];
}
