import { renderGithub, renderJson } from '../../diagnostics/render.js';
import { defineCommand, PATH } from '../command.js';
import { findProject } from '../folder.js';
import { analyzeFolder, frames, tally } from '../open.js';
import { inform, print } from '../terminal.js';

export const command = defineCommand({
  summary: 'Report errors and warnings, and write nothing',
  args: PATH,
  options: {
    format: { choices: ['pretty', 'json', 'github'], help: 'Code frames (default), one array, or annotations' },
    strict: { help: 'Fail on warnings too' },
  },
  examples: ['skillc check', 'skillc check agent --strict --format github'],

  async run([path], { format = 'pretty', strict = false }) {
    const { diagnostics } = await analyzeFolder(findProject(path));
    if (format === 'json') {
      print(renderJson(diagnostics));
    } else {
      print(format === 'github' ? renderGithub(diagnostics) : await frames(diagnostics, 'stdout'));
      inform(`Found ${tally(diagnostics)}.\n`);
    }
    return diagnostics.some(({ severity }) => severity === 'error' || (strict && severity === 'warning')) ? 1 : 0;
  },
});
