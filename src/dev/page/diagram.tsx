import { h, type JSX, type VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Element } from '../../graph/svg/element.js';
import type { Panel, Playback, SkillInfo } from '../protocol.js';
import { useAnswer } from './server.js';
import { type Lights, lightsOf } from './trail.js';

interface Props {
  readonly skill: SkillInfo;
  readonly version: unknown;
  readonly playback: Playback | undefined;
  readonly pick: (skill: string) => void;
}

export function Diagram({ skill, version, playback, pick }: Props): JSX.Element {
  const request = useMemo(() => ({ skill: skill.id }), [skill.id]);
  const answer = useAnswer('diagram', request, version);
  const panels = answer.request === request ? answer.value : undefined;
  const lights = useMemo(() => lightsOf(skill.id, playback), [skill.id, playback]);
  const [fit, setFit] = useState(true);
  const canvas = useRef<HTMLDivElement>(null);

  useEffect(() => {
    canvas.current?.querySelector('.current')?.scrollIntoView({ block: 'center', inline: 'center' });
  }, [lights.current, panels === undefined, fit]);

  const open = (id: string): void => {
    const [target = '', block] = JSON.parse(id) as string[];
    const figures = [...(canvas.current?.querySelectorAll('figure') ?? [])];
    if (block === undefined) pick(target);
    else figures.find(({ dataset }) => dataset.block === block)?.scrollIntoView();
  };
  return (
    <>
      <h2>
        <span title={skill.description}>{skill.name}</span>
        <button type="button" onClick={() => setFit(!fit)}>
          {fit ? 'Full size' : 'Fit'}
        </button>
      </h2>
      <div ref={canvas} class={fit ? 'canvas skillc fit' : 'canvas skillc'}>
        {panels?.map((panel) => (
          <Figure key={panel.block} panel={panel} lights={lights} open={open} />
        ))}
      </div>
    </>
  );
}

function Figure({
  panel: { block, drawing },
  lights,
  open,
}: {
  panel: Panel;
  lights: Lights;
  open: (id: string) => void;
}): JSX.Element {
  const title = block === undefined ? 'Overview' : `Block ${block}`;
  const draw = ({ tag, attributes, children }: Element): VNode => {
    const { 'data-id': box, 'data-from': from, 'data-to': to, 'data-opens': opens } = attributes;
    const id = String(box ?? `${from}${to}`);
    const light = id === lights.current ? 'current' : lights.passed.has(id) && 'passed';
    const props = {
      ...attributes,
      ...(light && { class: `${attributes.class} ${light}` }),
      ...(opens && { onClick: () => open(String(opens)) }),
    };
    return h(tag, props, ...children.map((child) => (typeof child === 'string' ? child : draw(child)))) as VNode;
  };
  return (
    <figure data-block={block}>
      <figcaption>{title}</figcaption>
      {typeof drawing === 'string' ? (
        <p>{drawing}</p>
      ) : (
        <svg
          aria-label={title}
          width={drawing.width}
          viewBox={`0 0 ${drawing.width} ${drawing.height}`}
          style={{ '--width': `${drawing.width}px` }}
        >
          {draw(drawing.element)}
        </svg>
      )}
    </figure>
  );
}
