import { STYLE } from '../graph/svg/style.js';
import { page } from './page.generated.js';

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>skillc dev</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>
<body></body>
</html>
`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#1d5fd1"/>
<path d="M3.5 4.5h3v3.5h3v3.5h3" fill="none" stroke="#fff" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

/** All that the page loads, by path. */
export const ASSETS: ReadonlyMap<string, { readonly type: string; readonly text: string }> = new Map([
  ['/', { type: 'text/html', text: HTML }],
  ['/icon.svg', { type: 'image/svg+xml', text: ICON }],
  ['/page.css', { type: 'text/css', text: STYLE + page.style }],
  ['/page.js', { type: 'text/javascript', text: page.script }],
]);
