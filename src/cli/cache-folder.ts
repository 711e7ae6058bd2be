import { join } from 'node:path';

/** `SKILLC_CACHE_DIR`, or else with the user's other caches. Absent for a user without a home. */
export function userCacheFolder(): string | undefined {
  const { SKILLC_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  if (SKILLC_CACHE_DIR) return SKILLC_CACHE_DIR;
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, usual));
  return caches ? join(caches, 'skillc') : undefined;
}
