import { conditions } from './conditions.js';
import { files } from './files.js';
import { flow } from './flow.js';
import { guarantees } from './guarantees.js';
import { memory } from './memory.js';
import { names } from './names.js';
import { parameters } from './parameters.js';
import { scenarios } from './scenarios.js';
import { steps } from './steps.js';
import { text } from './text.js';
import { toolFiles } from './tool-files.js';
import { yaml } from './yaml.js';

/** The areas, under their headings in the reference. */
export const areas = {
  Files: files,
  YAML: yaml,
  'Prose and frontmatter': text,
  Steps: steps,
  Names: names,
  'Conditions and values': conditions,
  Scenarios: scenarios,
  Guarantees: guarantees,
  'Tool files': toolFiles,
  Parameters: parameters,
  Flow: flow,
  Memory: memory,
};

export const catalogue = {
  ...files,
  ...yaml,
  ...text,
  ...steps,
  ...names,
  ...conditions,
  ...scenarios,
  ...guarantees,
  ...toolFiles,
  ...parameters,
  ...flow,
  ...memory,
};

export type Code = keyof typeof catalogue;
export type FactsOf<C extends Code> = Parameters<(typeof catalogue)[C]['word']>[0];

export function isCode(code: string): code is Code {
  return Object.hasOwn(catalogue, code);
}
