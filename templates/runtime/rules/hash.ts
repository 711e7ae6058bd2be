// SHA-256 by hand, because `crypto.subtle` is asynchronous and missing on plain http pages.

const primes: number[] = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);

const fraction = (root: number): number => ((root % 1) * 2 ** 32) | 0;
const START = Int32Array.from(primes.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(primes, (prime) => fraction(Math.cbrt(prime)));
const HEX = Array.from({ length: 256 }, (_, byte) => (byte + 256).toString(16).slice(1));

const state = new Int32Array(8);
const schedule = new Int32Array(64);
const at = (words: Int32Array, index: number): number => words[index] as number;
const turn = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));

/** Four words from `start`. */
function hex(words: Int32Array, start: number): string {
  let text = '';
  for (let byte = 0; byte < 16; byte++) text += HEX[(at(words, start + (byte >> 2)) >>> (24 - 8 * (byte & 3))) & 255];
  return text;
}

/** Folds the first 16 words of `schedule` into `state`. */
function compress(): void {
  for (let round = 16; round < 64; round++) {
    const x = at(schedule, round - 15);
    const y = at(schedule, round - 2);
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    schedule[round] = mixed + at(schedule, round - 16) + at(schedule, round - 7);
  }
  let { 0: a = 0, 1: b = 0, 2: c = 0, 3: d = 0, 4: e = 0, 5: f = 0, 6: g = 0, 7: h = 0 } = state;
  for (let round = 0; round < 64; round++) {
    const input = (at(ROUNDS, round) + at(schedule, round)) | 0;
    const first = (h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + input) | 0;
    const second = ((turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  const mixed = [a, b, c, d, e, f, g, h];
  for (let index = 0; index < 8; index++) state[index] = at(state, index) + (mixed[index] as number);
}

/** The first 128 bits of the SHA-256 of the text in UTF-16BE, as hex. */
export function hash(text: string): string {
  const { length } = text;
  const unit = (index: number): number => (index < length ? text.charCodeAt(index) : index === length ? 0x8000 : 0);
  const words = Math.ceil((length + 5) / 32) * 16;
  state.set(START);
  for (let word = 0; word < words; word++) {
    schedule[word % 16] = word === words - 1 ? length * 16 : (unit(2 * word) << 16) | unit(2 * word + 1);
    if (word % 16 === 15) compress();
  }
  return hex(state, 0);
}

/** Asking for random bytes costs far more than the bytes do. */
const pool = new Int32Array(256);
let unused = 0;

export function randomId(): string {
  if (unused === 0) unused = crypto.getRandomValues(pool).length;
  unused -= 4;
  return hex(pool, unused);
}
