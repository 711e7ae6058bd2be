import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hash } from '../../templates/runtime/rules/hash.js';

it('is the start of SHA-256, at every length around a block', () => {
  const texts = [
    ...Array.from({ length: 70 }, (_, length) => 'é'.repeat(length)),
    ...fc.sample(fc.string({ unit: 'binary' }), { seed: 1 }),
  ];
  for (const text of texts) {
    expect(hash(text)).toBe(
      createHash('sha256').update(Buffer.from(text, 'utf16le').swap16()).digest('hex').slice(0, 32),
    );
  }
});
