import { defineCommand, PATH } from '../command.js';
import { UsageError } from '../failure.js';
import { findProject } from '../folder.js';

export const command = defineCommand({
  summary: 'Play conversations in a web page that reloads on save',
  args: PATH,
  options: {
    port: { value: 'number', help: 'Where to listen on 127.0.0.1 (default: 4747, or else a free port)' },
  },
  examples: ['skillc dev', 'skillc dev agent --port 8080'],

  async run([path], { port }) {
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 2 ** 16)) {
      throw new UsageError('--port takes a number from 0 to 65535.');
    }
    const { develop } = await import('../develop.js');
    await develop(findProject(path), port === undefined ? undefined : Number(port));
    return 0;
  },
});
