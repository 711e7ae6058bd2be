import { expect, it } from 'vitest';
import { analyze } from '../../src/index.js';
import { load } from '../../src/load/index.js';
import { verify } from '../../src/verify/index.js';
import { randomFrom } from '../support/random.js';
import { randomRules, randomSkills, withKnownWrites } from './random-skills.js';
import { talk } from './random-talk.js';
import { rulesIn } from './support.js';

/** `SKILLC_SEEDS=100-400` tries others. */
const [FIRST, LAST] = (process.env.SKILLC_SEEDS ?? '1-12').split('-').map(Number);
const limits = { runs: 10_000, detourRuns: 1500 };

it('no random conversation breaks a proved rule, or breaks one sooner than its counterexample', async () => {
  const tally = { proved: 0, vacuous: 0, violated: 0, unknown: 0, met: 0 };
  for (let seed = FIRST; seed <= LAST; seed++) {
    const random = randomFrom(seed);
    const sources = randomSkills(random);
    const compiled = (await analyze(sources)).project;
    if (!compiled) continue;
    const project = withKnownWrites(random, compiled);
    const rules = await rulesIn(project, randomRules(random, project));
    const verdicts = new Map((await verify(project, rules, { limits })).map((each) => [each.rule, each]));
    for (const each of verdicts.values()) tally[each.neverRuns ? 'vacuous' : each.verdict]++;

    const loaded = await load(project);
    const met = new Set();
    for (let round = 0; round < 60; round++) {
      for (const [rule, log] of talk(random, project, loaded, rules, 40)) {
        const { verdict, counterexample } = verdicts.get(rule);
        const about = [
          seed,
          rule.skill.id,
          rule.tool,
          rule.after[0]?.name ?? rule.onlyIf?.text,
          JSON.stringify(log),
        ].join(' ');
        expect(verdict, about).not.toBe('proved');
        if (counterexample) expect(log.length, about).toBeGreaterThanOrEqual(counterexample.conversation.length);
        if (counterexample) met.add(rule);
      }
    }
    tally.met += met.size;
  }
  // The test means something only if rules are proved, and if the conversations do find what can be found.
  expect(tally.proved).toBeGreaterThan(tally.unknown);
  expect(tally.met).toBeGreaterThan(tally.violated * 0.6);
}, 600_000);
