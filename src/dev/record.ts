import { same } from '../../templates/runtime/rules/json.js';
import { placeOf } from '../scenario/expect.js';
import type { Expectation, FakeOutcome, Fakes, Scenario } from '../scenario/scenario.js';
import type { Played, Replay } from './replay.js';

/** The scenario that repeats a conversation. It expects order and arguments but no wording, so rewording keeps it. */
export function scenarioOf(name: string, { seeds, played }: Replay): Scenario {
  const tools = fakesOf(played);
  const steps = played.flatMap((each) => {
    const { step } = each.move;
    const isQuiet = each.result.ok && each.result.events.length <= 1;
    if (step) return step.message !== undefined && isQuiet ? step : { ...step, expect: expectationOf(each) };
    return isQuiet && played.length > 1 ? [] : { expect: expectationOf(each) };
  });
  return {
    name,
    ...(Object.keys(seeds).length > 0 && { memory: seeds }),
    ...(Object.keys(tools).length > 0 && { tools }),
    steps,
  };
}

function expectationOf({ result, calls, view }: Played): Expectation {
  if (!result.ok) return { refused: result.code };
  const said = result.events.flatMap((event) => (event.type === 'said' ? event.response : []));
  return {
    // Also when empty: that no tool ran yet is often the point.
    called: calls.map(({ tool, args }) => (Object.keys(args).length > 0 ? { [tool]: args } : tool)),
    ...(said.length > 0 && { said }),
    at: placeOf(view),
    waiting: view.waiting,
  };
}

/** As short as the defaults allow: the last outcome repeats, and a tool that is not listed does nothing. */
function fakesOf(played: readonly Played[]): Fakes {
  const lists = new Map<string, FakeOutcome[]>();
  for (const { tool, fake } of played.flatMap(({ move }) => move.outcomes))
    lists.set(tool, [...(lists.get(tool) ?? []), fake]);
  const fakes = [...lists].flatMap(([tool, list]): [string, Fakes[string]][] => {
    const short = list.slice(0, list.findLastIndex((fake) => !same({ ...fake }, { ...list.at(-1) })) + 2);
    const [only = {}] = short;
    return short.length > 1 ? [[tool, short]] : Object.keys(only).length > 0 ? [[tool, only]] : [];
  });
  return Object.fromEntries(fakes);
}
