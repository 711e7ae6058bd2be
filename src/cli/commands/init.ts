import { defineCommand } from '../command.js';
import { UsageError } from '../failure.js';

export const command = defineCommand({
  summary: 'Start a project, or write the tool files that one lacks',
  args: { '[dir]': 'Where to start it, or with --tools the project (default: the working folder)' },
  options: {
    tools: { help: 'Write a typed function for each tool that no tool file defines' },
    out: { value: 'dir', help: 'With --tools: where the build writes (default: <project>/generated)' },
  },
  examples: ['skillc init my-agent', 'skillc init --tools'],

  async run([dir = '.'], { tools, out }) {
    if (out !== undefined && !tools) throw new UsageError('--out goes with --tools.');
    if (tools) await (await import('../init/tools.js')).writeToolFiles(dir, out);
    else (await import('../init/project.js')).startProject(dir);
    return 0;
  },
});
