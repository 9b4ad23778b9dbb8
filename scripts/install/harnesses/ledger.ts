import assert from 'node:assert/strict';
import { Ledger } from '@thumbwright/ledger';

const ledger = new Ledger({ path: 'ledger.jsonl', capUsd: 1 });
const call = { estimateUsd: 0.75, provider: 'mine', question: 'Is a dialog open?' };
await (await ledger.reserve(call)).settle({ costUsd: 0.5 });
assert.equal((await ledger.report()).todayUsd, 0.5);
await assert.rejects(ledger.reserve(call), { code: 'SPEND_CAP' });
