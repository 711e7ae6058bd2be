export { type FakeTool, fakeOf, fakeTool, fakeTools } from './fakes.js';
export { inputOf, sendStep, stepOf } from './input.js';
export { memoryOf } from './player.js';
export type * from './scenario.js';
export { writeScenarios } from './write.js';
