import type { Kind, Mark } from './chart.js';

/** Each hue as a line and a tint: on a light ground, then on a dark one. */
export const HUES = {
  blue: ['#1d5fd1', '#eaf1fe', '#7fb0ff', '#16253f'],
  violet: ['#7139d4', '#f3edfe', '#bb9cff', '#282043'],
  teal: ['#0a7478', '#e4f6f5', '#55d1cf', '#0f2e32'],
  orange: ['#b4470b', '#fef0e6', '#ffa46b', '#382114'],
  pink: ['#b4236f', '#fdedf5', '#f78fc4', '#391a2c'],
  grey: ['#525c6b', '#f1f3f6', '#a5afbe', '#222933'],
  amber: ['#7d5700', '#fff3c9', '#f0cb5a', '#352c0f'],
  green: ['#17703a', '#e0f6e6', '#6bd791', '#12301e'],
  red: ['#bd2430', '#fdeced', '#ff8f96', '#3b1a1e'],
} as const;

export const HUE_OF: { readonly [kind in Kind | Mark['kind']]: keyof typeof HUES } = {
  collect: 'blue',
  listen: 'blue',
  instructions: 'violet',
  skill: 'violet',
  say: 'teal',
  execute: 'orange',
  call: 'pink',
  link: 'pink',
  block: 'pink',
  set_memory: 'grey',
  branch: 'grey',
  noop: 'grey',
  start: 'grey',
  end: 'grey',
  jump: 'grey',
  hangup: 'red',
  fail: 'red',
  gate: 'amber',
  confirm: 'green',
};
