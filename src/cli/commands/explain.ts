import { allCodes, explain } from '../../diagnostics/index.js';
import { defineCommand } from '../command.js';
import { unknown } from '../help.js';
import { print } from '../terminal.js';

export const command = defineCommand({
  summary: 'Explain a diagnostic, with a failing and a fixed example',
  args: { '[code]': 'The code in the brackets of an error or a warning (default: list them all)' },
  options: {},
  examples: ['skillc explain not-utf8'],

  async run([code]) {
    const codes = (await allCodes()).toSorted();
    if (code === undefined) {
      print(`${codes.join('\n')}\n`);
      return 0;
    }
    const text = await explain(code);
    if (text === undefined) throw unknown('code', code, codes);
    print(text);
    return 0;
  },
});
