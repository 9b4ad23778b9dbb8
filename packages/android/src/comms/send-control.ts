import type { Element } from '@thumbwright/core';

/** How "send" starts in the most used languages. */
const SEND_WORDS = `
  send envia envoy invia verzend verstur stuur skicka lähetä wyślij odesl odosl küld trimite gönder
  kirim hantar gửi ipadala tuma pošalji pošlji отправ надісл відправ изпра αποστολ 发送 發送 傳送 送信
  전송 보내기 ส่ง भेज পাঠা அனுப்பு إرسال أرسل ارسال بھیج שלח שליח`
  .trim()
  .split(/\s+/);
/** Controls beside a message field that send something else, or at another time. */
const OTHER_SENDS =
  /schedul|later|resend|money|pay|voice|audio|record|photo|image|gif|sticker|location|file|attach|emoji|camera/i;
const MAX_LABEL = 50;

const idWords = ({ id }: Element): string[] =>
  (id.split('/').at(-1) ?? '')
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());

function saysSend({ parts }: Element): boolean {
  return parts.some((part) => {
    const label = part.toLowerCase();
    const hasWord = SEND_WORDS.some((word) => label.includes(word));
    return label.length <= MAX_LABEL && (hasWord || /^(sms|mms)$/.test(label));
  });
}

/**
 * The control that sends what `field` holds: by its id, then by its words, then as the only button
 * after the field. Undefined when in doubt. Messages lie above the field, so none is taken for it.
 */
export function findSendControl(elements: readonly Element[], field: Element): Element | undefined {
  const controls = elements.filter(
    (element) =>
      element.tappable &&
      element.role !== 'field' &&
      element.checked === undefined &&
      !OTHER_SENDS.test(`${idWords(element).join(' ')} ${element.label}`),
  );
  const { top, right, bottom } = field.bounds;
  const near = controls.filter(({ bounds }) => bounds.top + bounds.bottom >= 2 * top);
  const byId = controls.filter((each) => !each.inList && idWords(each).includes('send'));
  const byWords = near.filter(saysSend);
  const byBoth = byWords.filter((each) => byId.includes(each));
  const after = near.filter(
    ({ bounds }) => bounds.left + bounds.right > 2 * right && bounds.top < bottom,
  );
  const best = [byBoth, byId, byWords, after].find((found) => found.length > 0);
  return best?.length === 1 ? best[0] : undefined;
}
