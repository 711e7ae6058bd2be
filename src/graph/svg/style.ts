import { HUES } from '../palette.js';
import { FONTS } from './text.js';

const SANS = "'Helvetica Neue',Helvetica,Arial,'Liberation Sans',sans-serif";
const MONO = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";

/** Plain values and no variables, which many programs that open SVG do not know. */
function colours(dark: boolean): string {
  const [ground, panel, card, ink, soft, line, rule] = dark
    ? ['#0f1319', '#141921', '#1a202a', '#e7ebf1', '#b3bcc9', '#7f8a9a', '#2c3440']
    : ['#ffffff', '#fafbfc', '#ffffff', '#1b212b', '#454e5c', '#7a8594', '#dde2e9'];
  const hues = Object.entries(HUES).map(([name, shades]) => {
    const [strong, tint] = shades.slice(dark ? 2 : 0);
    const [all, own] = [`.skillc .${name}`, `.skillc .${name}>g>g`];
    return `${all}>.tint{fill:${tint}}${all}>.outline,${own}>.icon{stroke:${strong}}${own}>.kind{fill:${strong}}`;
  });
  return `.skillc .ground{fill:${ground}}.skillc .panel{fill:${panel};stroke:${rule}}.skillc .card{fill:${card}}
.skillc text{fill:${ink}}.skillc .words{fill:${soft}}.skillc .label{fill:${card};stroke:${rule}}
.skillc .line{stroke:${line}}.skillc .head{fill:${line}}
${hues.join('\n')}`;
}

/** For all under an element of the class `skillc`. */
export const STYLE = `
.skillc text{font-family:${SANS};font-size:${FONTS.words}px;white-space:pre}
.skillc .code{font-family:${MONO};font-size:${FONTS.code}px}
.skillc .name{font-family:${MONO};font-size:${FONTS.name}px;font-weight:700}
.skillc .kind{font-size:${FONTS.kind}px;font-weight:700;letter-spacing:.5px}
.skillc .heading{font-size:${FONTS.heading}px;font-weight:700}
.skillc .icon{fill:none;stroke-width:1.6;stroke-linecap:round;stroke-linejoin:round}
.skillc .outline,.skillc .halo{fill:none}
.skillc .line{fill:none;stroke-width:1.4;stroke-linejoin:round}
.skillc .chosen .line{stroke-dasharray:5 4}
${colours(false)}
@media (prefers-color-scheme:dark){${colours(true)}}
`;
