/** Restate's SDK calls `Promise.withResolvers`, which Node 20 lacks: every call would fail there, and be retried. */
export function supportNode20(): void {
  if ('withResolvers' in Promise) return;
  const withResolvers = (): object => {
    const settlers = {};
    const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
    return { ...settlers, promise };
  };
  Object.defineProperty(Promise, 'withResolvers', { value: withResolvers, writable: true, configurable: true });
}
