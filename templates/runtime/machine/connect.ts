import type { AnyActorRef } from 'xstate';

import type { Outcome } from '../rules/outcome.js';
import { runTool, toolIn } from '../rules/run-tool.js';
import type { Call } from '../rules/scene.js';
import type { Context } from './context.js';
import { requests } from './tool-steps.js';

interface Connectable<Tools> extends Pick<AnyActorRef, 'subscribe'> {
  getSnapshot(): { readonly context: { readonly '~tools'?: Tools } };
}

/** Kept apart from any one connection, so that connecting twice runs nothing twice. */
const runs = new WeakMap<Call, Promise<Outcome>>();

function run(call: Call, tools: object): Promise<Outcome> {
  const request = requests.get(call);
  if (!request) return Promise.resolve({ thrown: `\`${call.tool}\` was running when the machine was saved.` });
  const tool = toolIn(tools, `${request.skill.id}.${call.tool}`) ?? toolIn(tools, call.tool);
  return tool ? runTool(tool, request) : Promise.resolve({ thrown: `\`connect\` was given no \`${call.tool}\`.` });
}

/**
 * Runs the tools that the machine asks for, and returns a function that disconnects.
 * A call that was running when the machine was saved is not run again: its outcome is unknown, and `retry` repeats
 * it with the same key.
 */
export function connect<Tools>(actor: Connectable<Tools>, tools: NoInfer<Tools>): () => void {
  const ref = actor as AnyActorRef;
  let connected = true;
  let served: Call | undefined;

  const subscription = ref.subscribe({
    next: ({ context: { waiting, pending } }: { context: Context }) => {
      if (waiting !== 'tool' || !pending || pending === served) return;
      served = pending;
      const running = runs.get(pending) ?? run(pending, tools as object);
      runs.set(pending, running);
      running.then((outcome) => {
        const { status, context }: { status: string; context: Context } = ref.getSnapshot();
        const waits = status === 'active' && context.pending === pending;
        if (connected && waits) ref.send({ type: 'outcome', key: pending.key, outcome });
      });
    },
  });
  // An actor that runs already tells its state again; one that has not started does so when it starts.
  if (ref.getSnapshot().status === 'active') ref.send({ type: 'proceed' });

  return () => {
    connected = false;
    subscription.unsubscribe();
  };
}
