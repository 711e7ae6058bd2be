// Plays a script on the untouched runtime. Only what breaks the claim here, and passes as a scenario, is a violation.
import type { Request } from '../../../templates/runtime/rules/calls.js';
import type { Event } from '../../../templates/runtime/rules/events.js';
import type { JsonMap } from '../../../templates/runtime/rules/json.js';
import { type Memory, read, withScopes } from '../../../templates/runtime/rules/memory.js';
import { mismatch } from '../../../templates/runtime/rules/schema.js';
import { createState, type Input, perform } from '../../../templates/runtime/session/perform.js';
import type { Project } from '../../../templates/runtime/session/project.js';
import type { State } from '../../../templates/runtime/session/state.js';
import { activeSkill } from '../../../templates/runtime/session/turn.js';
import { type Entry, keyOf } from '../../ir/index.js';
import { type FakeOutcome, fakeOf, type Scenario, type ScenarioStep, stepOf } from '../../scenario/index.js';
import { playScenario } from '../../scenario/play.js';
import { type Claim, isSilence, observe, SAFE } from '../claim.js';
import { predicateOf } from '../values/predicate.js';
import { sample } from './sample.js';
import type { Line, Script } from './script.js';

export interface Exchange {
  readonly input: Input;
  readonly events: readonly Event[];
}

export interface Counterexample {
  readonly claim: Claim;
  readonly scenario: Scenario;
  readonly conversation: readonly Exchange[];
  /** The event of the last exchange that breaks the claim. */
  readonly breach: Event;
  /** What `only_if` read when the tool ran. */
  readonly seen: JsonMap;
}

type Expectation = { called: string[]; said: string[]; texts?: (string | null)[] };

export async function replay(
  project: Project,
  claim: Claim,
  name: string,
  script: Script,
): Promise<Counterexample | undefined> {
  const memory = Object.fromEntries(script.seeds);
  const reads = claim.kind === 'only_if' ? claim.condition.reads : [];
  const whole = (some: Memory): Memory =>
    withScopes(
      some,
      reads.flatMap(({ scope }) => project.scopes.get(scope) ?? []),
    );
  const conversation: Exchange[] = [];
  const steps: ScenarioStep[] = [];
  const tools = new Map<string, FakeOutcome[]>();
  let state = createState(project, 'verify', byScope(project, memory));
  let watch = SAFE;

  for (const line of script.lines) {
    const input = inputOf(project, state, line);
    const planned = [...line.runs];
    const requests: Request[] = [];
    const work = perform(project, state, input);
    let next = work.next();
    while (!next.done) {
      const { tool } = next.value.call;
      requests.push(next.value);
      const at = planned.findIndex((run) => run.tool === tool);
      const [run] = at < 0 ? [] : planned.splice(at, 1);
      const outcome = { ...run?.outcome, writes: Object.fromEntries(run?.writes ?? []) };
      tools.set(tool, [...(tools.get(tool) ?? []), fakeOf(outcome)]);
      next = work.next(outcome);
    }
    if (!next.value.ok) return undefined;
    const { events } = next.value;
    state = next.value.state;
    conversation.push({ input, events });
    const expect = expectationOf(claim, events);
    const step = input === 'start' ? {} : input === 'message' ? { message: '…' } : stepOf(input);

    let ran: Memory = {};
    for (const event of events) {
      if (event.type === 'tool_called') ran = whole(requests.shift()?.memory ?? {});
      const seen = observe(claim, watch, event);
      if (typeof seen !== 'string') watch = seen;
      if (typeof seen !== 'string' || (claim.kind === 'only_if' && predicateOf(claim.condition)(ran))) continue;

      const left = reads.length > 0 && { memory: valuesOf(whole(state.memory), reads) };
      const scenario = {
        name,
        ...(script.seeds.size > 0 && { memory }),
        ...fakesOf(tools),
        steps: [...steps, { ...step, expect: { ...expect, ...left } }],
      };
      const missed = await playScenario(project, scenario);
      return missed ? undefined : { claim, scenario, conversation, breach: event, seen: valuesOf(ran, reads) };
    }
    if (input !== 'start' || expect.called.length + expect.said.length > 0) steps.push({ ...step, expect });
  }
  return undefined;
}

/** Both lists are whole, so they also show what did not happen. */
function expectationOf(claim: Claim, events: readonly Event[]): Expectation {
  const said = events.filter((event) => event.type === 'said');
  return {
    called: events.flatMap((event) => (event.type === 'tool_called' ? event.tool : [])),
    said: said.map(({ response }) => response),
    ...(said.some((event) => isSilence(claim, event)) && { texts: said.map(({ text }) => text) }),
  };
}

function fakesOf(tools: ReadonlyMap<string, readonly FakeOutcome[]>): Pick<Scenario, 'tools'> {
  const listed = [...tools].filter(([, outcomes]) => outcomes.some((outcome) => Object.keys(outcome).length > 0));
  const fakes = listed.map(([tool, outcomes]) => [tool, outcomes.length === 1 ? outcomes[0] : outcomes]);
  return listed.length > 0 ? { tools: Object.fromEntries(fakes) } : {};
}

function valuesOf(memory: Memory, entries: readonly Entry[]): JsonMap {
  return Object.fromEntries(entries.map((entry) => [keyOf(entry), memory[entry.scope]?.[entry.name] ?? null]));
}

function byScope({ scopes }: Project, values: JsonMap): object {
  const given = [...scopes.values()].map(({ name, byKey }) => {
    const own = Object.entries(values).filter(([key]) => byKey.has(key));
    return [name, Object.fromEntries(own.map(([key, value]) => [byKey.get(key)?.name, value]))];
  });
  return Object.fromEntries(given);
}

function inputOf(project: Project, state: State, { input, values }: Line): Input {
  if (typeof input === 'string') return input;
  const { command, by } = input;
  if (command.type === 'call') return { by, command: { ...command, ...argsFor(project, state, command.tool) } };
  if (!values) return input;
  if (command.type !== 'activate') return { by, command: { type: 'set', values: Object.fromEntries(values) } };
  const { values: _, ...plain } = command;
  return { by, command: values.size > 0 ? { ...plain, values: Object.fromEntries(values) } : plain };
}

/** An argument that is named like an entry has its value, as a confirmation that reads it out demands. */
function argsFor(project: Project, state: State, tool: string): { args?: JsonMap } {
  const skill = activeSkill({ project, state });
  const schema = skill?.tools?.[tool]?.parameters;
  if (!skill || !schema?.required?.length) return {};
  let args = sample(schema) as JsonMap;
  for (const name of schema.required) {
    const entry = skill.find(name) ?? skill.borrowed?.map(({ byName }) => byName.get(name)).find(Boolean);
    const value = entry ? read(state.memory, entry) : null;
    if (value !== null && !mismatch(schema, { ...args, [name]: value }, '')) args = { ...args, [name]: value };
  }
  return { args };
}
