import { files } from './files.js';

/** The areas, under their headings in the reference. */
export const areas = {
  Files: files,
};

export const catalogue = {
  ...files,
};

export type Code = keyof typeof catalogue;
export type FactsOf<C extends Code> = Parameters<(typeof catalogue)[C]['word']>[0];

export function isCode(code: string): code is Code {
  return Object.hasOwn(catalogue, code);
}
