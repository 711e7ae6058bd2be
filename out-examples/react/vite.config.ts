import { skillc } from 'skillc/vite';
import { defineConfig } from 'vite';

export default defineConfig({ plugins: [skillc()] });
