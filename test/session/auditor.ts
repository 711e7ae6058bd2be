import assert from 'node:assert';
import type { Project, Step } from '../../src/ir/index.js';

interface Walk {
  /** The trail, and last the waiting step. */
  readonly steps: Step[];
  /** The waiting step's tool has succeeded. */
  succeeded: boolean;
  correctedTo?: string;
}

/** Reads a conversation's events against the IR, as a compliance reviewer would, and throws at the first breach. */
export class Auditor {
  private readonly project: Project;
  private readonly walks = new Map<string, Walk>();
  private question: { tool: string; heard: boolean; yes: boolean } | undefined;
  private callers: Walk[] = [];

  constructor(project: Project) {
    this.project = project;
  }

  check(event): void {
    this.checkConsent(event);
    const skill = this.project.skills.get(event.skill);
    const key = `${event.skill}/${event.block}`;
    const walk = this.walks.get(key) as Walk;
    switch (event.type) {
      case 'block_started':
        this.walks.set(key, { steps: [], succeeded: false });
        break;
      case 'tool_called': {
        const waiting = [...this.walks].filter(([name, { steps }]) => {
          const step = steps.at(-1);
          return name.startsWith(`${event.skill}/`) && step?.kind === 'execute' && step.tool.name === event.tool;
        });
        this.callers = event.by === 'step' ? waiting.map(([, each]) => each) : [];
        assert(event.by !== 'step' || waiting.length > 0, `no step waits to run ${event.tool}`);
        break;
      }
      case 'tool_succeeded':
        for (const caller of this.callers) caller.succeeded = true;
        break;
      case 'corrected': {
        const at = walk.steps.findIndex(({ id }) => id === event.step);
        assert(at >= 0, 'a correction leads to a step on the trail');
        const undone = walk.steps.slice(at, -1);
        assert(!undone.some(({ kind }) => kind === 'execute' || kind === 'call'), 'a correction undoes no side effect');
        walk.correctedTo = event.step;
        break;
      }
      case 'step_entered': {
        const block = skill?.blocks.get(event.block);
        if (walk.correctedTo) assert.equal(event.step, walk.correctedTo);
        else if (walk.steps.length === 0) assert.equal(event.step, block?.start);
        else this.checkEdge(walk, event.step);
        const again = walk.steps.findIndex(({ id }) => id === event.step);
        const trail = again < 0 ? walk.steps : walk.steps.slice(0, again);
        this.walks.set(key, { steps: [...trail, block?.steps.get(event.step) as Step], succeeded: false });
        break;
      }
      case 'block_completed':
        if (walk.steps.at(-1)?.next.length) this.checkEdge(walk, 'END');
        this.walks.delete(key);
        break;
      case 'block_failed':
      case 'block_cancelled':
        this.walks.delete(key);
    }
  }

  private checkEdge({ steps, succeeded }: Walk, to: string): void {
    const from = steps.at(-1) as Step;
    assert(
      from.next.some(({ target }) => target === to),
      `${from.id} has no edge to ${to}`,
    );
    assert(from.kind !== 'execute' || succeeded, `${from.id} was left before its tool succeeded`);
  }

  private checkConsent(event): void {
    const { question } = this;
    if (event.type === 'confirmation_asked') this.question = { tool: event.tool, heard: false, yes: false };
    if (event.type === 'confirmation_withdrawn') this.question = undefined;
    if (event.type === 'message_received' && question) question.heard = true;
    if (event.type === 'confirmation_answered') {
      assert(question?.tool === event.tool && (question.heard || event.by === 'app'), 'an answer follows its question');
      question.yes = event.yes;
    }
    if (event.type === 'tool_called') {
      const needed = this.project.skills.get(event.skill)?.tools.get(event.tool)?.confirmation;
      assert(!needed || (question?.tool === event.tool && question.yes), `${event.tool} ran without a yes`);
      this.question = undefined;
    }
  }
}
