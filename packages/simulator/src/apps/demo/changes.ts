/** What a new release of an app does to the suites that were written for the last. */
export class DemoChanges {
  /** The label of the button that signs in. Its id follows it. */
  signInLabel = 'Sign in';
  /** "Delete file" lies a few screens down. */
  deleteBelowFold = false;
  /** A real bug: confirming the deletion closes the dialog and deletes nothing. */
  deleteIsBroken = false;
}
