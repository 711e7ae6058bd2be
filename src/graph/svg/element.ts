/** SVG as plain JSON, so that a file and the page of `skillc dev` draw the same, and text is never read as markup. */
export interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number>>;
  readonly children: readonly (Element | string)[];
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** With its top left corner at the origin. */
export interface Drawing extends Size {
  readonly element: Element;
}

export const round = (value: number): number => Math.round(value * 10) / 10;

export function element(tag: string, attributes: Element['attributes'], children: Element['children'] = []): Element {
  return { tag, attributes, children };
}

export function moved(x: number, y: number, children: readonly Element[], more: Element['attributes'] = {}): Element {
  return element('g', { ...more, transform: `translate(${round(x)} ${round(y)})` }, children);
}

function escaped(text: string): string {
  return text
    .replace(/[&<"]|(?<=\]\])>/g, (letter) => `&#${letter.charCodeAt(0)};`)
    .replace(/(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}

export function toXml({ tag, attributes, children }: Element): string {
  let open = tag;
  for (const [name, value] of Object.entries(attributes)) {
    open += ` ${name}="${typeof value === 'number' ? round(value) : escaped(value)}"`;
  }
  const inside = children.map((child) => (typeof child === 'string' ? escaped(child) : toXml(child))).join('');
  return inside ? `<${open}>${inside}</${tag}>${tag === 'g' ? '\n' : ''}` : `<${open}/>`;
}
