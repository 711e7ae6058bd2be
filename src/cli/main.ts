import { type Command, parse } from './command.js';
import { describeFailure, Failure, UsageError } from './failure.js';
import { paceOptimizer } from './pace.js';
import { commands, version } from './program.generated.js';
import { inform, print } from './terminal.js';

async function main([name, ...args]: readonly string[]): Promise<number> {
  if (name === '--version' || name === '-v') {
    print(`${version}\n`);
    return 0;
  }
  if (name === 'help' && args[0] !== undefined) return main([args[0], '--help']);
  if (name === undefined || name === 'help' || name === '--help' || name === '-h') {
    const { overview } = await import('./help.js');
    (name === undefined ? inform : print)(await overview());
    return name === undefined ? 2 : 0;
  }
  const load = commands.get(name);
  if (!load) throw (await import('./help.js')).unknown('command', name, [...commands.keys()]);
  return run(name, (await load()).command, args);
}

async function run(name: string, command: Command, args: readonly string[]): Promise<number> {
  try {
    const call = await parse(command, args);
    if (call && (name === 'check' || (name === 'build' && !call.options.watch))) paceOptimizer(call.args[0]);
    if (call) return await command.run(call.args, call.options);
    print((await import('./help.js')).helpOf(name, command));
    return 0;
  } catch (error) {
    if (error instanceof UsageError) error.message += `\nSee \`skillc ${name} --help\`.`;
    throw error;
  }
}

function fail(error: unknown): void {
  inform(`error: ${describeFailure(error)}\n`);
  process.exit(error instanceof Failure ? error.status : 1);
}

// Commands that keep running can also fail in a callback.
process.on('uncaughtException', fail);
main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
}, fail);
