/** A call with this in its `_meta` gets the structured reply back under it, even beside an image. */
export const REPLY_KEY = 'thumbwright/reply';
