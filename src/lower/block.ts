import {
  type Argument,
  type ArgumentMap,
  type Block,
  type Branch,
  END,
  type Step,
  type StepKind,
} from '../ir/index.js';
import type { ArgumentMapSyntax, ArgumentSyntax, BlockSyntax, StepKindSyntax } from '../parse/syntax.js';
import { lowerCondition } from './condition.js';
import { lowerPassage, type SkillScope } from './passage.js';
import type { Scope } from './scope.js';
import { givenValue } from './values.js';

export function lowerBlock(block: BlockSyntax, skill: SkillScope): Block {
  const { scope } = skill;
  const ids = new Set(block.steps.map(({ id }) => id.name)).add(END);
  const steps = new Map<string, Step>();
  block.steps.forEach(({ id: { name: id, span }, does, next, nextSpan }, index) => {
    if (id === END) return;
    const branches: Branch[] = next?.map(({ condition, target: { name, span } }) => {
      if (!ids.has(name) && block.whole) {
        scope.report('unknown-step', span, {
          name,
          known: () => ids,
          block: block.id.name,
          isBlock: skill.blocks.has(name),
        });
      }
      return { condition: lowerCondition(condition, scope), target: ids.has(name) ? name : END, span };
    }) ?? [{ condition: undefined, target: (block.whole && block.steps[index + 1]?.id.name) || END, span }];
    const leaves = does.kind === 'link' || does.kind === 'hangup';
    steps.set(id, { id, next: leaves ? [] : branches, nextSpan, span, ...lowerKind(does, skill) });
  });
  return {
    id: block.id.name,
    name: block.name,
    description: block.description && lowerPassage(block.description, skill),
    start: block.steps[0]?.id.name ?? END,
    steps,
    span: block.id.span,
  };
}

function lowerKind(step: StepKindSyntax, skill: SkillScope): StepKind {
  const { scope, blocks, skills } = skill;
  switch (step.kind) {
    case 'instructions':
      return {
        ...step,
        instructions: lowerPassage(step.instructions, skill),
        completeWhen: lowerCondition(step.completeWhen, scope),
      };
    case 'collect':
      return { ...step, entry: scope.target(step.entry) };
    case 'execute':
      return { ...step, parameters: lowerArguments(step.parameters, scope) };
    case 'set_memory': {
      const writes = step.writes.map(({ entry: ref, value }) => {
        const entry = scope.target(ref);
        if (value.kind === 'scalar' && /^[{@]?(session|memory)\.\S+\.\S+$/.test(value.text)) {
          scope.report('copied-entry', value.span, { written: value.text });
          return { entry, value: null, span: ref.span };
        }
        return { entry, value: givenValue(entry, value, scope.report), span: ref.span };
      });
      return { kind: step.kind, writes };
    }
    case 'call':
    case 'link': {
      const { name, span } = step.target;
      if (skill.allBlocks && !blocks.has(name) && !skills.has(name)) {
        scope.report('unknown-target', span, { name, known: () => [...blocks, ...skills.keys()], kind: step.kind });
      }
      return { ...step, to: blocks.has(name) || !skill.allBlocks ? 'block' : 'skill' };
    }
    default:
      return step;
  }
}

function lowerArguments(map: ArgumentMapSyntax, scope: Scope): ArgumentMap {
  return { ...map, fields: map.fields.map(({ key, value }) => ({ key, value: lowerArgument(value, scope) })) };
}

function lowerArgument(argument: ArgumentSyntax, scope: Scope): Argument {
  if (argument.kind === 'ref') return scope.use(argument);
  if (argument.kind === 'map') return lowerArguments(argument, scope);
  if (argument.kind === 'list') return { ...argument, items: argument.items.map((it) => lowerArgument(it, scope)) };
  return argument;
}
