import type { View } from '../ui/view.ts';
import { button, COLORS, column, editText, row, scroller, text, titled } from '../ui/widgets.ts';
import { defineScreen, type App } from './app.ts';

const CAPTIONS = { sent: 'Now', waiting: 'Sending…', failed: 'Not sent' };

function icon(drawnText: string, extra: Partial<View>): View {
  const look = { width: 48, height: 48, align: 'centre', textSize: 22 } as const;
  return { className: 'android.widget.ImageButton', drawnText, ...look, ...extra };
}

export const conversation = defineScreen('conversation', { to: '', draft: '' }, (state, host) => {
  const { telephony } = host;
  function send(): void {
    if (telephony.composer === 'dead-button') return;
    telephony.send(state.to, state.draft);
    state.draft = '';
  }
  const bubbles = telephony.messages
    .filter(({ to }) => to === state.to)
    .map((sms) =>
      column(
        [text(sms.body, { id: 'message_text' }), text(CAPTIONS[sms.state], { textSize: 12 })],
        {
          padding: 8,
          background: COLORS.tint,
          onClick: () => host.log('Opened a message'),
        },
      ),
    );
  const composer = row(
    [
      icon('+', { description: 'Add attachment', onClick: () => host.log('Attach') }),
      editText('Text message', {
        name: 'compose_message_text',
        value: state.draft,
        onChange: (value) => (state.draft = value),
      }),
      icon('>', { ...telephony.sendButton, disabled: !state.draft || !state.to, onClick: send }),
    ],
    { padding: 8 },
  );
  const body = column([scroller(bubbles), composer], { height: 'rest' });
  const title = telephony.contacts.get(state.to) ?? (state.to || 'New conversation');
  return { content: titled(title, body) };
});

export const keypad = defineScreen('keypad', { number: '' }, (state, { telephony }) => ({
  content: column(
    [
      text(state.number, { id: 'digits', textSize: 32 }),
      telephony.inCall
        ? button('End call', () => (telephony.inCall = false), { id: 'end_call' })
        : button('Call', () => telephony.dial(state.number), { id: 'call' }),
    ],
    { padding: 24, gap: 24 },
  ),
}));

export const messages: App = {
  packageName: 'com.android.messaging',
  activity: '.ConversationActivity',
  label: 'Messages',
  uid: 10120,
  color: COLORS.accent,
  system: true,
  screens: [conversation],
};

export const dialer: App = {
  packageName: 'com.android.dialer',
  activity: '.DialtactsActivity',
  label: 'Phone',
  uid: 10121,
  color: COLORS.accent,
  system: true,
  screens: [keypad],
};
