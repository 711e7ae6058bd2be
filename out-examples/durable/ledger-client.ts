interface Run {
  readonly key: string;
  readonly signal: AbortSignal;
}

/** Gives the record's number. After a crash a tool runs again with the same key, and gets the same number. */
export async function record(book: string, fields: object, { key, signal }: Run): Promise<number> {
  const response = await fetch(`${process.env.LEDGER_URL}/${book}`, {
    method: 'POST',
    headers: { 'idempotency-key': key },
    body: JSON.stringify(fields),
    signal,
  });
  if (!response.ok) throw new Error(`The ledger answered ${response.status}.`);
  return Number(await response.text());
}
