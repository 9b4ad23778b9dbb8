const CONTACT_SCHEME = /^(tel|callto|voicemail|sips?|wtai|sms(to)?|mms(to)?|mailto):/i;
/** These schemes spell out a whole intent, with any action and any component. */
export const WHOLE_INTENT = /^(intent|android-app):/i;

// These match whole words of a name, so that CALL_PRIVILEGED counts and CALLBACK does not.
const CONTACT = / (call|dial|answer|send|sendto|sms|mms|respond via message) /;
const WIPE = / (factory ?reset|master ?clear|wipe|shut ?down|reboot|power ?off) /;

function wordsOf(name: string): string {
  const spaced = (text: string): string => text.replace(/[^a-z]+/gi, ' ').toLowerCase();
  // The name is split with and without camel case, since a capital may start a word or disguise
  // one.
  return ` ${spaced(name)} | ${spaced(name.replace(/([a-z])([A-Z])/g, '$1 $2'))} `;
}

/** What opening the link could do that cannot be undone, if anything. */
export function linkRisk(url: string): string | undefined {
  if (CONTACT_SCHEME.test(url.trim())) return 'can place a call or send a message';
  if (WHOLE_INTENT.test(url.trim()) || /#Intent;/i.test(url)) {
    return 'can start any action, a call or a message included';
  }
  return undefined;
}

/** Like `linkRisk`. A named receiver may ignore the action, so its name counts too. */
export function broadcastRisk(broadcast: {
  action: string;
  receiver?: string;
  data?: string;
}): string | undefined {
  const { action, receiver = '', data = '' } = broadcast;
  const words = wordsOf(action) + wordsOf(receiver);
  if (WIPE.test(words)) return 'can wipe, restart or shut down the device';
  return CONTACT.test(words) ? 'can place a call or send a message' : linkRisk(data);
}
