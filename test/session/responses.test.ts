import { describe, expect, it, vi } from 'vitest';
import { ofType, pay, started } from './payments.js';

describe('responses and the view', () => {
  const memory = { project: { phone: '555-0100' } };

  it('leave pii only in the text for the user', async () => {
    const look = vi.fn((args) => ({ [args.to]: `rang ${args.to}` }));
    const result = await (await started({ look }, { memory })).send({ ...pay, block: 'ring' });
    expect(look.mock.calls[0][0]).toEqual({ to: '555-0100', hiv: true });
    expect(ofType(result, 'tool_called')[0].args).toEqual({ to: '[set]', hiv: '[set]' });
    expect(ofType(result, 'tool_succeeded')[0].result).toEqual({ '[set]': 'rang [set]' });
    expect(ofType(result, 'said')).toMatchObject([{ text: 'We will call 555-0100.', masked: 'We will call [set].' }]);
  });

  it.each([
    ['1 Elm St\n"Flat 2"', { error: { to: '1 Elm St\n"Flat 2"' } }, '{"to":"[set]"}'],
    ['2500', { error: '2500 and x2500, not 12500' }, '[set] and x[set], not 12500'],
    ['Ada@Example.com', { error: 'ada@example.com?Ada%40Example.com' }, '[set]?[set]'],
    ['山田太郎', { error: '山田太郎様' }, '[set]様'],
    ['5550100', { error: '+15550100' }, '+1[set]'],
  ])('mask %j in an error, and nothing else', async (phone, result, error) => {
    const session = await started({ charge: () => result }, { memory: { project: { phone } } });
    expect(ofType(await session.send(pay), 'tool_failed')).toMatchObject([{ error }]);
  });

  it('mask a value that a tool wrote before it threw', async () => {
    const charge = (_, { memory }) => {
      memory.set('phone', '555-0199');
      throw new Error('555-0199 is busy');
    };
    expect(ofType(await (await started({ charge })).send(pay), 'tool_failed')).toMatchObject([
      { error: '[set] is busy' },
    ]);
  });

  it('do not take the mask back as a value', async () => {
    const session = await started({}, { memory });
    expect(await session.send({ ...pay, values: { data: { to: '[set]' } } })).toMatchObject({ code: 'invalid_value' });
    await session.send({ type: 'activate', skill: 'chat' });
    expect(await session.send({ type: 'call', tool: 'look', args: { to: '[set]' } })).toMatchObject({
      code: 'invalid_value',
    });
  });

  it('give buttons that the app can send back', async () => {
    const session = await started({}, { memory });
    const [{ buttons, metadata }] = ofType(await session.send(pay), 'said');
    expect(metadata).toEqual({ rephrase: true });
    expect(buttons).toEqual([
      { title: 'Fast to [set]', payload: 'set:session.pay.fast=true', values: { 'pay.fast': true } },
      { title: 'Help', payload: 'help' },
    ]);
    await session.send({ type: 'set', values: buttons[0].values }, { by: 'app' });
    expect(session.view().waiting).toBe('idle');
  });

  it('offer only what would be accepted', async () => {
    const session = await started();
    expect(session.view()).toMatchObject({
      commands: ['activate'],
      skills: [{ name: 'chat' }, { name: 'pay', blocks: ['main', 'ring', 'poll'] }],
    });
    await session.send(pay);
    expect(session.view().writable.map(({ name }) => name)).toEqual(['data']);
    await session.message('Fast, please');
    expect(session.view().writable[0]).toEqual({
      name: 'fast',
      description: 'Express?',
      schema: { type: 'boolean' },
      value: null,
    });
    expect(session.view().commands).toEqual(['activate', 'set', 'cancel']);
  });
});
