#!/usr/bin/env node
// The executable. It runs `main.ts`, which the build makes one file of, from the bytecode of an earlier run if it can.
import { readFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { bytecodeOf } from './bytecode.js';

/** That file, from this one. The build sets it, and names the file by its content. */
declare const CORE: string;

const filename = join(import.meta.dirname, CORE);
const bytecode = process.argv.includes('--help') ? undefined : bytecodeOf(CORE, process.argv[2]);
const cachedData = bytecode?.read();
const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
// Such a script has no `import()`. The build turns those of our own files and of bundled libraries into `require`.
const script = new Script(source, { filename, cachedData });

// At the end, since V8 compiles a function only when it is first called. A failure, like help, calls too few.
if (bytecode && (!cachedData || script.cachedDataRejected)) {
  process.once('exit', (status) => status === 0 && bytecode.write(() => script.createCachedData()));
}

// The chunks that are loaded later require this one, and must find it loaded.
const load = createRequire(filename);
const core = Object.assign(new Module(filename), { filename, loaded: true });
load.cache[filename] = core;
script.runInThisContext()(core, load, filename, dirname(filename));
