/** Changes that a later release of the demo app makes, which break suites written for the first. */
export class DemoChanges {
  /** The label of the button that signs in. Its id follows it. */
  signInLabel = 'Sign in';
  /** "Delete file" lies a few screens down. */
  deleteBelowFold = false;
  /** A real bug: confirming the deletion closes the dialog and deletes nothing. */
  deleteIsBroken = false;
}
