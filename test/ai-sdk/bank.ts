import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';
import { loaded } from '../support/project.js';
import { readSources } from '../support/sources.js';
import { openChat } from './chat.js';

export const PHONE = '555-0199';
export const BANK = fileURLToPath(new URL('bank', import.meta.url));
export const bank = await loaded(readSources(BANK));

export async function openBank(mode: string, sessionOptions: object = {}) {
  const tools = {
    pay: vi.fn(() => ({ receipt: 'r-7', texted: PHONE })),
    audit: vi.fn(() => ({ risk: 'low' })),
    get_balance: vi.fn(() => ({ balance: 12 })),
    send_statement: vi.fn((): object => ({ sent: true })),
  };
  const chat = await openChat(bank, mode, tools, { memory: { project: { phone: PHONE } }, ...sessionOptions });
  return { chat, tools };
}

export const ACCEPT = { button: 'set:session.transfer.terms=true' };
export const TO_BO = { payee: 'Bo', amount: 5 };
