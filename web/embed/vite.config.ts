// Builds embed.js: with `--mode site` into dist/, and with `--mode package` into pkg/. Each shares the wasm that is there.
import { join } from 'node:path';
import { defineConfig } from 'vite';

/** The first browsers with `light-dark()`. Its stand-in for older ones cannot follow an inherited `color-scheme`. */
export const cssTarget = ['chrome123', 'firefox120', 'safari17.5'];

const PACKAGE = {
  input: { embed: 'web/embed/index.ts' },
  outDir: 'pkg',
  assetsDir: 'embed',
  assetFileNames: 'wasm/[name][extname]',
  // The package holds only the fast module.
  alias: [{ find: /^.*_compact\.wasm/, replacement: join(import.meta.dirname, '../package/wasm/datewright_bg.wasm') }],
};

const SITE = {
  input: { ...PACKAGE.input, frame: 'embed.html' },
  outDir: 'dist',
  assetsDir: 'assets',
  assetFileNames: 'assets/[name]-[hash][extname]',
  alias: [],
};

export default defineConfig(({ mode }) => {
  const { input, outDir, assetsDir, assetFileNames, alias } = mode === 'site' ? SITE : PACKAGE;
  return {
    base: './',
    publicDir: false,
    logLevel: 'warn',
    resolve: { alias },
    worker: { format: 'es', rolldownOptions: { output: { assetFileNames } } },
    build: {
      outDir,
      assetsDir,
      cssTarget,
      emptyOutDir: false,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: 'allow-extension',
        output: {
          entryFileNames: ({ name }) => (name === 'embed' ? 'embed.js' : 'assets/[name]-[hash].js'),
          assetFileNames,
        },
      },
    },
  };
});
