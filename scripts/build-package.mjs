// Builds the JS package into pkg/. With --quick it skips the slow optimisations, for development.
// With --no-compact it skips the small module that only the site uses.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withBindingsOf } from './bindings.mjs';
import { root, runAlongside, say } from './shell.mjs';
import { installPackages, rustEnvironment, WASM_TARGET, wasmBindgen } from './toolchain.mjs';

const BINDGEN_OPTIONS = [
  '--target',
  'web',
  '--out-name',
  'datewright',
  '--experimental-reset-state-function',
  '--ts-typed-array-buffers',
];
// gzip does best with unpacked data, and with like functions side by side.
const WASM_OPT_OPTIONS = [
  '--strip-debug',
  '--strip-producers',
  '--skip-pass=memory-packing',
  '--reorder-functions-by-name',
];

const target = join(resolve(root, process.env.CARGO_TARGET_DIR ?? 'target'), WASM_TARGET);
const runPackage = (program, args) => runAlongside(process.execPath, [join(root, 'node_modules', program), ...args]);

/** Compiles the module in a cargo profile, and gives the folder with it and its bindings. */
async function build(profile, optimisation, features = []) {
  await runAlongside(
    'cargo',
    ['build', '--package', 'datewright-wasm', '--target', WASM_TARGET, '--profile', profile, ...features],
    { env },
  );
  const [compiled, folder] = ['datewright_wasm.wasm', 'bindings'].map((name) => join(target, profile, name));
  // The bindings follow from the compiled module and from this file's options.
  const hash = createHash('sha256')
    .update(readFileSync(compiled))
    .update(readFileSync(import.meta.filename))
    .digest('hex');
  const stamp = `${folder}.hash`;
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return folder;
  await runAlongside(bindgen, [compiled, '--out-dir', folder, ...BINDGEN_OPTIONS]);
  if (optimisation) {
    say(`optimising the ${profile} module`);
    const module = join(folder, 'datewright_bg.wasm');
    await runPackage('binaryen/bin/wasm-opt', [module, optimisation, ...WASM_OPT_OPTIONS, '-o', module]);
  }
  writeFileSync(stamp, hash);
  return folder;
}

installPackages();
const env = rustEnvironment();
const bindgen = wasmBindgen(env);
const quick = process.argv.includes('--quick');
const builds = [quick ? build('wasm-quick') : build('wasm', '-O2')];
if (!quick && !process.argv.includes('--no-compact'))
  builds.push(build('wasm-compact', '-Oz', ['--features', 'compact']));
const [fast, compact = fast] = await Promise.all(builds);

// Both modules come from the same source, so one set of bindings serves either.
const bindings = join(root, 'web/package/wasm');
cpSync(fast, bindings, { recursive: true });
writeFileSync(join(bindings, 'datewright_compact.wasm'), withBindingsOf(fast, compact));

rmSync(join(root, 'pkg'), { recursive: true, force: true });
await runPackage('typescript/bin/tsc', ['--project', 'web/package']);
cpSync(fast, join(root, 'pkg/wasm'), { recursive: true });
await runPackage('vite/bin/vite.js', ['build', '--config', 'web/embed/vite.config.ts', '--mode', 'package']);
await runPackage('typescript/bin/tsc', ['--project', 'web/embed/tsconfig.package.json']);
