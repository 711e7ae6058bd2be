// Sends the calls of one answer to the session, in order, as the model.
import type { ToolCallPart } from 'ai';
import type { Event } from '../runtime/rules/events.js';
import { isMap, type JsonMap, same } from '../runtime/rules/json.js';
import type { Command } from '../runtime/session/commands.js';
import type { View } from '../runtime/session/index.js';
import type { Play } from './play.js';
import { isOffered, isStale } from './stale.js';
import { commandOf } from './tools.js';

export type Sent = { readonly call: ToolCallPart; readonly command: Command } & (
  | { readonly ok: true; readonly events: readonly Event[] }
  | { readonly ok: false; readonly code: string; readonly message: string }
);

const HELD = {
  stale: 'Not run, because of how an earlier call turned out. See where things stand, and call again if still needed.',
  repeated: 'Not run: you have just made this same call, and it succeeded. Use its result.',
  aborted: 'Not run: the turn was aborted.',
};

function reasonToHold(
  play: Play,
  command: Command,
  earlier: readonly Sent[],
  seen: View,
): keyof typeof HELD | undefined {
  if (play.options.abortSignal?.aborted) return 'aborted';
  // A second run would get a key of its own, so nothing else would stop a payment from being made twice.
  if (play.lastCall && same(play.lastCall, command as JsonMap)) return 'repeated';
  return earlier.length > 0 && isStale(play.project, command, earlier, seen, play.view) ? 'stale' : undefined;
}

/** Sets that come side by side are sent as one. Else the user would be asked, in between, what they have just said. */
function commandsOf(seen: View, calls: readonly ToolCallPart[]): { command: Command; calls: ToolCallPart[] }[] {
  const isPlainSet = (command: Command): command is Command & { type: 'set' } =>
    command.type === 'set' && isMap(command.values) && Object.keys(command).length === 2 && isOffered(seen, command);
  const joined: ReturnType<typeof commandsOf> = [];
  for (const call of calls) {
    const command = commandOf(seen, call);
    const last = joined.at(-1);
    if (last && isPlainSet(last.command) && isPlainSet(command)) {
      last.command = { type: 'set', values: { ...last.command.values, ...command.values } };
      last.calls.push(call);
    } else {
      joined.push({ command, calls: [call] });
    }
  }
  return joined;
}

export async function sendBatch(play: Play, seen: View, given: readonly ToolCallPart[]): Promise<Sent[]> {
  const batch: Sent[] = [];
  for (const { command, calls } of commandsOf(seen, given)) {
    const code = reasonToHold(play, command, batch, seen);
    const result = code
      ? ({ ok: false, code, message: HELD[code] } as const)
      : await play.options.session.send(command, { by: 'model' });
    const events = result.ok ? await play.take(result.events) : [];
    if (events.length > 0) {
      const outcome = events.find(({ type }) => type === 'tool_succeeded' || type === 'tool_failed');
      play.lastCall = command.type === 'call' && outcome?.type === 'tool_succeeded' ? (command as JsonMap) : undefined;
    }
    for (const call of calls) {
      batch.push({
        call,
        command,
        ...(result.ok ? { ok: true, events: call === calls.at(-1) ? events : [] } : result),
      });
    }
  }
  return batch;
}
