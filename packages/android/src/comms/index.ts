export { placeCall } from './call.ts';
export { plainNumber } from './intents.ts';
export { sendSms } from './sms.ts';
