import { type Disk, digest, type Evidence } from './disk.js';
import type { Store } from './host.js';
import type { Input, Reading } from './reading.js';

interface Saved {
  readonly reading: Reading;
  readonly evidence: Evidence;
}

/** Reads the tool files, unless the store has a reading of the same input that the disk still bears out. */
export async function readCached(input: Input, disk: Disk, store: Store | undefined): Promise<Reading> {
  const name = `signatures-${digest(input.root, ...input.outputs)}`;
  const key = digest(name, ...[...input.toolFiles, ...input.generated].flat());

  // One seal over the key and the body tells both a stale text and a damaged one.
  const sealOf = (body: string): string => `${digest(key, body)}\n`;
  const save = (saved: Saved): void => {
    const body = JSON.stringify(saved);
    store?.set(name, sealOf(body) + body);
  };

  const text = String(store?.get(name));
  const body = text.slice(text.indexOf('\n') + 1);
  if (text.startsWith(sealOf(body))) {
    const saved: Saved = JSON.parse(body);
    const evidence = disk.confirm(saved.evidence);
    if (evidence && evidence !== saved.evidence) save({ ...saved, evidence });
    if (evidence) return saved.reading;
  }

  const reading = (await import('./read/index.js')).readToolFiles(input, disk);
  save({ reading, evidence: disk.evidence() });
  return reading;
}
