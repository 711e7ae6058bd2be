import { defineCommand, PATH } from '../command.js';
import { UsageError } from '../failure.js';

export const command = defineCommand({
  summary: 'Play a conversation in the terminal, with a model or as one',
  args: PATH,
  options: {
    url: { value: 'url', help: 'An OpenAI-compatible API. Its key, if it needs one, goes in SKILLC_API_KEY' },
    model: { value: 'name', help: 'The model at that URL (default: you pick its moves from a menu)' },
    session: { value: 'file', help: 'Save the conversation here, and resume it if the file exists' },
    fake: { help: 'Fake every tool (default: tool files really run, and only the other tools are faked)' },
  },
  examples: [
    'skillc run',
    'skillc run --fake --session chat.json',
    'skillc run --url http://localhost:11434/v1 --model qwen3',
  ],

  async run([path], { url, model: name, session, fake }) {
    if ((url === undefined) !== (name === undefined)) throw new UsageError('--url and --model go together.');
    const endpoint = url && name ? { url: baseOf(url), name, apiKey: process.env.SKILLC_API_KEY } : undefined;
    const { play } = await import('../run/play.js');
    return play(path, { endpoint, file: session, fake: fake ?? false });
  },
});

/** People paste the whole address of the endpoint as often as its base. */
function baseOf(url: string): string {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new UsageError('--url needs an address such as http://localhost:11434/v1.');
  }
  const { username, password } = new URL(url);
  if (username || password) throw new UsageError('Put the key in SKILLC_API_KEY, and not in --url.');
  return url.replace(/(\/chat\/completions)?\/*$/, '');
}
