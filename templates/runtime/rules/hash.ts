// SHA-256 by hand, because `crypto.subtle` is asynchronous and missing on plain http pages.

const primes: number[] = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);

const fraction = (root: number): number => ((root % 1) * 2 ** 32) | 0;
const START = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = primes.map((prime) => fraction(Math.cbrt(prime)));
const HEX = Array.from({ length: 256 }, (_, byte) => (byte + 256).toString(16).slice(1));

const schedule = new Int32Array(64);
const turn = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));

function hex(words: Iterable<number>): string {
  let text = '';
  for (const word of words) for (let shift = 24; shift >= 0; shift -= 8) text += HEX[(word >>> shift) & 255];
  return text;
}

/** The first 128 bits of the SHA-256 of the text in UTF-16BE, as hex. */
export function hash(text: string): string {
  const unit = (at: number): number => (at < text.length ? text.charCodeAt(at) : at === text.length ? 0x8000 : 0);
  const end = Math.ceil((text.length + 5) / 32) * 32;
  let state = START;

  for (let start = 0; start < end; start += 32) {
    let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
    for (let round = 0; round < 64; round++) {
      if (round < 16) {
        const at = start + 2 * round;
        schedule[round] = at === end - 2 ? text.length * 16 : (unit(at) << 16) | unit(at + 1);
      } else {
        const x = schedule[round - 15] ?? 0;
        const y = schedule[round - 2] ?? 0;
        const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
        schedule[round] = mixed + (schedule[round - 16] ?? 0) + (schedule[round - 7] ?? 0);
      }
      const input = (ROUNDS[round] ?? 0) + (schedule[round] ?? 0);
      const first = (h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + input) | 0;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g;
      g = f;
      f = e;
      e = (d + first) | 0;
      d = c;
      c = b;
      b = a;
      a = (first + second) | 0;
    }
    const before = state;
    state = [a, b, c, d, e, f, g, h].map((word, index) => (word + (before[index] ?? 0)) | 0);
  }
  return hex(state.slice(0, 4));
}

/** Asking for random bytes costs far more than the bytes do. */
const pool = new Int32Array(256);
let unused = 0;

export function randomId(): string {
  if (unused === 0) unused = crypto.getRandomValues(pool).length;
  unused -= 4;
  return hex(pool.subarray(unused, unused + 4));
}
