// The tests import the generated parser and run the bundled CLI, so neither may be older than the source.
export { buildAll as setup } from '../../esbuild.config.mjs';
