import { describe, expect, it, vi } from 'vitest';
import { loaded, skill } from '../support/project.js';
import { activate, failureOf, give, placeOf, play, restored, saved, set, stored } from './support.js';

const GREET = 'id: greet, action: utter_greet';
const AMOUNT = 'id: amount, collect: amount';
const ROUTE = 'id: route, noop: true, next: [{ if: session.s.amount > 100, then: END }, { else: ask }]';
const ASK = 'id: ask, instructions: Ask why.';
const PAY = 'id: pay, execute_tool: pay, parameters: { amount: session.s.amount }';
const CHECK = 'id: check, execute_tool: check';
const MAIN = [GREET, AMOUNT, ROUTE, ASK, PAY];

const project = (blocks: object, front = '', prose = '', others = {}) =>
  loaded({
    'skills/s/skill.md': skill(front, blocks, prose),
    'skills/s/memory.yml': 'schema: { public: { amount: { type: int }, ok: { type: bool } } }',
    'skills/other/skill.md': skill('', { main: ['id: chat, instructions: Chat.'] }),
    ...others,
  });
const main = (...steps: string[]) => project({ main: steps });
const memory = (entries: string) =>
  project({ main: MAIN }, '', '', { 'skills/s/memory.yml': `schema: { public: { ${entries} } }` });
const edited = (from: string, to: string) => main(...MAIN.map((step) => step.replace(from, to)));
const constrained = (rules: string) => project({ main: MAIN }, `tool_constraints: [{ pay: { ${rules} } }]`);
const guarded = (when: string) =>
  project({ main: MAIN }, 'precondition: known', '', {
    'memory.yml': 'member: { type: bool, mutable: true }',
    'agent.yml': `orchestrator: { preconditions: { known: { satisfied_when: ${when}, resolve_with: other } } }`,
  });

const old = await main(...MAIN);
const TO_ASK = [activate('s'), set({ amount: 5 })];
const ADVANCE = { type: 'advance' };
const YES = { app: { type: 'confirm', yes: true } };
const atAsk = await saved(old, TO_ASK);
const types = (events) => events.map(({ type }) => type);

describe('a conversation resumes after a change to', () => {
  it.each([
    ['wording', () => edited('Ask why.', 'Find out the reason.')],
    ['the spelling of a branch', () => edited('session.s.amount > 100', '(memory.s.amount>100)')],
    ['a branch that it did not take', () => edited('then: END', 'then: pay')],
    ['the steps ahead', () => main(GREET, AMOUNT, ROUTE, ASK, CHECK)],
    ['where the waiting step leads', () => edited('Ask why.', 'Ask why., next: END')],
    ['the kind of skill, to hybrid', () => project({ main: MAIN }, '', 'Use @block.main.')],
    ['a type that its value still fits', () => memory('amount: { type: float }')],
    ['a `requires` that holds', () => project({ main: MAIN }, 'requires: not session.s.ok')],
    [
      'the text of a response',
      () => project({ main: MAIN }, '', '', { 'responses.yml': 'responses: { utter_greet: [Hi.] }' }),
    ],
    ['a precondition that holds', () => guarded('not session.project.member')],
  ])('%s', async (_, next) => {
    expect(placeOf(restored(await next(), atAsk))).toBe('s/main/ask');
  });
});

describe('a conflict names the change', () => {
  it.each([
    ['step_added', 'main', 'check', () => main(CHECK, ...MAIN)],
    ['step_added', 'main', 'check', () => main(GREET, CHECK, AMOUNT, ROUTE, ASK, PAY)],
    ['step_removed', 'main', 'greet', () => main(...MAIN.slice(1))],
    ['step_changed', 'main', 'greet', () => edited('utter_greet', 'utter_warn')],
    ['step_changed', 'main', 'ask', () => edited('Ask why.', 'Ask why., complete_when: session.s.ok')],
    ['branch_changed', 'main', 'route', () => edited('> 100', '> 1')],
    ['branch_changed', 'main', 'route', () => edited('[{', '[{ if: session.s.ok, then: END }, {')],
    ['block_removed', 'main', null, () => project({ renamed: MAIN })],
    ['skill_removed', null, null, () => loaded({ 'skills/t/skill.md': skill('', { main: [ASK] }) })],
    ['precondition_unmet', null, null, () => guarded('session.project.member')],
    ['requires_unmet', null, null, () => project({ main: MAIN }, 'requires: session.s.ok')],
    ['memory_misfit', 'main', 'ask', () => memory('amount: { type: int, enum_values: [1, 200] }')],
  ])('%s at %s/%s', async (reason, block, step, make) => {
    const next = await make();
    const error = failureOf(() => restored(next, atAsk));
    expect(error).toMatchObject({ code: 'conflict', skill: 's', block, step, conflicts: [{ reason }] });
    expect(error.message).toContain('`s/main/ask`');
  });

  it.each([
    ['a called block', { main: ['id: go, call: side', ASK], side: [GREET] }, { side: [GREET, CHECK] }],
    [
      'a block that linked here',
      { main: ['id: go, link: side'], side: [ASK] },
      { main: [CHECK, 'id: go, link: side'] },
    ],
    ['a new first block', { first: [ASK] }, { main: [CHECK, 'id: go, link: first'] }],
  ])('in %s', async (_, blocks, change) => {
    const snapshot = await saved(await project(blocks), [activate('s')]);
    const next = await project({ ...blocks, ...change });
    expect(failureOf(() => restored(next, snapshot))?.message).toMatch(/`check`|starts in its block `main`/);
  });

  it('of a hybrid skill to a fully controlled one, which would else complete unrun', async () => {
    const snapshot = await saved(await project({ main: MAIN }, '', 'Use @block.main.'), [activate('s')]);
    expect(failureOf(() => restored(old, snapshot)).conflicts).toMatchObject([{ reason: 'start_changed' }]);
  });
});

describe('new rules apply at once', () => {
  const GATE = 'requires: session.s.ok';
  const CONFIRM = 'requires_confirmation: true';

  it('a gate on a held call', async () => {
    const snapshot = await saved(await constrained(CONFIRM), [...TO_ASK, ADVANCE]);
    expect(await give(restored(await constrained(`${GATE}, ${CONFIRM}`), snapshot), YES)).toMatchObject({
      code: 'gate_closed',
    });
  });

  it('a confirmation on a blocked step', async () => {
    const snapshot = await saved(await constrained(GATE), [...TO_ASK, ADVANCE]);
    const events = await play(restored(await constrained(`${GATE}, ${CONFIRM}`), snapshot), [
      { app: set({ ok: true }) },
    ]);
    expect(types(events)).toEqual(['memory_set', 'confirmation_asked']);
  });

  it('a gate that is gone, at the next message and not before', async () => {
    const pay = vi.fn();
    const session = restored(old, await saved(await constrained(GATE), [...TO_ASK, ADVANCE]), { tools: { pay } });
    await new Promise(setImmediate);
    expect(pay).not.toHaveBeenCalled();
    await play(session, ['message']);
    expect(pay).toHaveBeenCalledOnce();
  });

  const hybrid = (rules: string, steps = [ASK]) =>
    project({ main: steps }, rules && `tool_constraints: [{ pay: { ${rules} } }]`, 'Use @block.main.');

  it.each([
    ['is gone', () => hybrid('')],
    ['is hidden', () => hybrid(`${CONFIRM}, llm_invokable: false`)],
    ['is now run by a step ahead', () => hybrid(CONFIRM, [ASK, 'id: pay, execute_tool: pay'])],
  ])('the question about a tool that %s is withdrawn', async (_, next) => {
    const held = [activate('s'), { type: 'enter', block: 'main' }, { type: 'call', tool: 'pay' }];
    const session = restored(await next(), await saved(await hybrid(CONFIRM), held));
    expect(await give(session, YES)).toMatchObject({ code: 'not_available' });
    expect(types(await play(session, ['message']))).toEqual(['confirmation_withdrawn', 'message_received']);
  });
});

describe('what was allowed before does not pass a new check:', () => {
  const ENTRIES = 'amount: { type: int }, ok: { type: bool, llm_settable: true }';
  const version = (steps: string[], entries = ENTRIES, front = '') =>
    project({ main: steps }, front, '', { 'skills/s/memory.yml': `schema: { public: { ${entries} } }` });
  const CONSENT = 'id: consent, collect: ok';
  const asking = [GREET, AMOUNT, ROUTE, ASK, CONSENT, PAY];
  const early = [...TO_ASK, set({ ok: true })];

  it.each([
    ['a `collect`', CONSENT],
    ['a `complete_when`', 'id: consent, instructions: Ask., complete_when: session.s.ok'],
  ])("the model's early yes, at %s that is new", async (_, step) => {
    const next = await version(asking.with(4, step));
    const session = restored(next, stored(restored(next, await saved(await version(MAIN), early))));
    const [notice] = await play(session, [ADVANCE]);
    expect(notice).toEqual({ type: 'memory_set', entry: 's.ok', value: null, by: 'runtime' });
    expect([placeOf(session), session.memory.s.amount]).toEqual(['s/main/consent', 5]);
  });

  it('an initial value that is gone', async () => {
    const snapshot = await saved(await version(asking, ENTRIES.replace('llm_settable', 'initial_value')), TO_ASK);
    const session = restored(await version(asking), snapshot);
    await play(session, [ADVANCE]);
    expect(placeOf(session)).toBe('s/main/consent');
  });

  it('a project entry, in a skill that has yet to start', async () => {
    const shared = { 'memory.yml': 'terms: { type: bool, llm_settable: true }' };
    const snapshot = await saved(await project({ main: MAIN }, '', '', shared), [activate('other', { terms: true })]);
    const session = restored(await project({ main: ['id: terms, collect: terms', PAY] }, '', '', shared), snapshot);
    await play(session, [activate('s')]);
    expect(placeOf(session)).toBe('s/main/terms');
  });

  it('an inferred entry', async () => {
    const inferring = (...steps: string[]) => loaded({ 'skills/s/skill.md': skill('', { main: [ASK, ...steps] }) });
    const snapshot = await saved(await inferring('id: sure, collect: sure'), [activate('s', { sure: 'yes' })]);
    const session = restored(await inferring('id: sure, instructions: Ask., complete_when: session.s.sure'), snapshot);
    await play(session, [ADVANCE]);
    expect(placeOf(session)).toBe('s/main/sure');
  });

  it.each([
    [
      'was asked for',
      () => version(MAIN),
      () => version([...MAIN, 'id: again, collect: amount, ask_before_filling: true']),
    ],
    ['the model could not write', () => old, () => main(...asking)],
    ['was consent already', () => version(asking), () => version(asking)],
  ])('but a value that %s is kept', async (_, before, after) => {
    const session = restored(await after(), await saved(await before(), [...TO_ASK, { app: set({ ok: true }) }]));
    expect([session.memory.s, stored(session).notices]).toEqual([{ amount: 5, ok: true }, []]);
  });

  it("the model's value of an entry that it may no longer set", async () => {
    const next = await constrained('requires: session.s.ok');
    const snapshot = await saved(await version(MAIN), early);
    const session = restored(next, snapshot);
    expect(session.memory.s.ok).toBe(null);
    expect(stored(session).notices).toEqual([{ type: 'memory_set', entry: 's.ok', value: null, by: 'runtime' }]);
    expect(placeOf(restored(next, await saved(await version(MAIN), TO_ASK)))).toBe('s/main/ask');
  });

  it('the yes in a block that has ended, and has been renamed', async () => {
    const hybrid = (block: string) => project({ [block]: [CONSENT, PAY] }, '', `Use @block.${block}.`);
    const once = [{ type: 'enter', block: 'order' }, 'message', set({ ok: true })];
    const snapshot = await saved(await hybrid('order'), [activate('s'), { app: set({ amount: 5 }) }, ...once]);
    const session = restored(await hybrid('buy'), snapshot);
    await play(session, [{ type: 'enter', block: 'buy' }]);
    expect(placeOf(session)).toBe('s/buy/consent');
  });

  const confirming = (ask: string) => `requires_confirmation: { utter_for_confirmation: ${ask} }`;

  it("a yes to a step's question that has been replaced", async () => {
    const snapshot = await saved(await constrained(confirming('utter_sure')), [...TO_ASK, ADVANCE]);
    const session = restored(await constrained(confirming('utter_fee')), snapshot);
    expect(await give(session, YES)).toMatchObject({ code: 'not_available' });
    const events = await play(session, ['message']);
    expect(types(events)).toEqual(['confirmation_withdrawn', 'message_received', 'confirmation_asked', 'said']);
    expect(await give(session, { type: 'confirm', yes: true })).toMatchObject({ code: 'not_asked' });
  });

  it("a yes to the model's call, whose question has been replaced", async () => {
    const calling = (ask: string) => project({}, `tool_constraints: [{ pay: { ${confirming(ask)} } }]`, 'Pay.');
    const snapshot = await saved(await calling('utter_sure'), [activate('s'), { type: 'call', tool: 'pay' }]);
    expect(await give(restored(await calling('utter_fee'), snapshot), YES)).toMatchObject({ code: 'not_available' });
  });

  it('but a question whose confirmation is gone can still be answered with a no', async () => {
    const session = restored(old, await saved(await constrained(confirming('utter_sure')), [...TO_ASK, ADVANCE]));
    await play(session, ['message', { type: 'confirm', yes: false }]);
    expect(session.view().waiting).toBe('declined');
  });
});

describe('memory', () => {
  it('gives a new entry its initial value, and keeps a removed one unseen for a rollback', async () => {
    const snapshot = await saved(old, [...TO_ASK, { app: set({ ok: true }) }]);
    const session = restored(await memory('amount: { type: int }, fee: { type: int, initial_value: 3 }'), snapshot);
    expect(session.memory.s).toEqual({ amount: 5, fee: 3 });
    expect(restored(old, stored(session)).memory.s).toEqual({ amount: 5, ok: true });
  });

  it('checks a skill that has ended, and resets only the value that does not fit', async () => {
    const snapshot = await saved(old, [...TO_ASK, { app: set({ ok: true }) }, ADVANCE, activate('other')]);
    const next = await memory('amount: { type: int }, ok: { type: text }');
    expect(failureOf(() => restored(next, snapshot)).conflicts).toMatchObject([{ entry: 's.ok', task: null }]);
    const session = restored(next, snapshot, { onConflict: 'cancel' });
    expect([placeOf(session), session.memory.s]).toEqual(['other/main/chat', { amount: 5, ok: null }]);
    expect((await play(session, ['message']))[0]).toEqual({
      type: 'memory_set',
      entry: 's.ok',
      value: null,
      by: 'runtime',
    });
  });
});

describe('onConflict', async () => {
  const next = await main(CHECK, ...MAIN);
  const overPaused = await saved(old, [activate('other'), ...TO_ASK]);

  it('restarts only at `start`, also from a later snapshot, and the audit trail says why', async () => {
    const check = vi.fn();
    const first = restored(next, overPaused, { onConflict: 'restart', tools: { check } });
    expect(await give(first, { type: 'complete' })).toMatchObject({ code: 'not_available' });
    expect([first.view().commands.includes('complete'), check.mock.calls]).toEqual([false, []]);

    const session = restored(next, stored(first), { tools: { check } });
    const events = await play(session, ['start']);
    expect(types(events.slice(0, 3))).toEqual(['block_cancelled', 'skill_cancelled', 'skill_started']);
    expect(events[1].reason).toContain('`check`');
    expect([placeOf(session), session.view().paused, check.mock.calls.length]).toEqual(['s/main/amount', ['other'], 1]);
    expect([stored(session).notices, (await session.start()).ok]).toEqual([[], false]);
  });

  it('cancels only the task that it is asked about', async () => {
    const onConflict = vi.fn(() => 'cancel');
    const { waiting, paused } = restored(next, overPaused, { onConflict }).view();
    expect([waiting, paused]).toEqual(['idle', ['other']]);
    expect(onConflict.mock.calls).toMatchObject([[{ task: { skill: 's', at: 's/main/ask', paused: false } }]]);
    expect(failureOf(() => restored(next, overPaused, { onConflict: () => undefined })).code).toBe('conflict');
  });

  it('restarts a paused task when it is activated', async () => {
    const session = restored(next, await saved(old, [...TO_ASK, activate('other')]), { onConflict: 'restart' });
    expect([placeOf(session), (await session.start()).ok]).toEqual(['other/main/chat', false]);
    expect(types(await play(session, [activate('s')]))).toContain('tool_called');
    expect(placeOf(session)).toBe('s/main/amount');
  });

  it('holds a task that has yet to restart against a later `requires`', async () => {
    const waiting = stored(restored(next, atAsk, { onConflict: 'restart' }));
    const later = await project({ main: [CHECK, ...MAIN] }, 'requires: session.s.ok');
    expect(failureOf(() => restored(later, waiting)).conflicts).toMatchObject([{ reason: 'requires_unmet' }]);
  });

  it('resolves a new precondition first', async () => {
    const session = restored(await guarded('session.project.member'), atAsk, { onConflict: 'restart' });
    await play(session, ['message']);
    expect(placeOf(session)).toBe('other/main/chat');
  });

  it.each(['disabled: true', 'requires: session.s.ok'])('cancels what cannot start again: %s', async (front) => {
    const session = restored(await project({ main: [CHECK, ...MAIN] }, front), atAsk, { onConflict: 'restart' });
    expect(types(await play(session, ['message']))).toEqual(['block_cancelled', 'skill_cancelled', 'message_received']);
  });
});
