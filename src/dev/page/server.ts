import { useEffect, useState } from 'preact/hooks';
import type { Api } from '../protocol.js';

type Request<Name extends keyof Api> = Parameters<Api[Name]>[0];

/** Rejects with the server's own words. */
export async function ask<Name extends keyof Api>(name: Name, request: Request<Name>): Promise<ReturnType<Api[Name]>> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(request) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export interface Answer<Name extends keyof Api> {
  /** The last good one, which stays while a newer one is on its way. */
  readonly value?: ReturnType<Api[Name]>;
  /** What `value` answers. */
  readonly request?: Request<Name>;
  readonly error?: string;
}

/** Asks again when `request` is another object or `version` another value, and drops answers that were overtaken. */
export function useAnswer<Name extends keyof Api>(
  name: Name,
  request: Request<Name> | undefined,
  version: unknown,
): Answer<Name> {
  const [answer, setAnswer] = useState<Answer<Name>>({});
  useEffect(() => {
    if (!request) return;
    let wanted = true;
    ask(name, request).then(
      (value) => wanted && setAnswer({ value, request }),
      ({ message }: Error) => wanted && setAnswer((last) => ({ ...last, error: message })),
    );
    return () => {
      wanted = false;
    };
  }, [name, request, version]);
  return answer;
}

/** `changes` counts the times that the project may have changed. */
export function useChanges(): { changes: number; connected: boolean } {
  const [state, setState] = useState({ changes: 0, connected: true });
  useEffect(() => {
    const source = new EventSource('/changes');
    source.onmessage = () => setState(({ changes }) => ({ changes: changes + 1, connected: true }));
    source.onerror = () => setState(({ changes }) => ({ changes, connected: false }));
    return () => source.close();
  }, []);
  return state;
}
