// Builds the JS package into pkg/. With --quick it skips the slow optimisations, for development.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root, run, say } from './shell.mjs';
import { installPackages, rustEnvironment, WASM_TARGET, wasmBindgen } from './toolchain.mjs';

const quick = process.argv.includes('--quick');
const profile = quick ? 'wasm-quick' : 'wasm';
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');
const compiled = join(target, WASM_TARGET, profile, 'datewright_wasm.wasm');
const bindings = join(root, 'web/package/wasm');

const runPackage = (program, args) => run(process.execPath, [join(root, 'node_modules', program), ...args]);

function writeBindings(env) {
  const output = ['--target', 'web', '--out-dir', bindings, '--out-name', 'datewright'];
  run(wasmBindgen(env), [compiled, ...output, '--experimental-reset-state-function', '--ts-typed-array-buffers']);
  if (quick) return;
  say('optimising the WebAssembly');
  const module = join(bindings, 'datewright_bg.wasm');
  runPackage('binaryen/bin/wasm-opt', [module, '-O2', '--strip-debug', '--strip-producers', '-o', module]);
}

installPackages();
const env = rustEnvironment();
run('cargo', ['build', '--package', 'datewright-wasm', '--target', WASM_TARGET, '--profile', profile], { env });

// The bindings follow from the compiled module and from this file's options.
const stamp = join(bindings, '.source-hash');
const hash = createHash('sha256')
  .update(readFileSync(compiled))
  .update(readFileSync(import.meta.filename))
  .digest('hex');
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== hash) {
  rmSync(bindings, { recursive: true, force: true });
  writeBindings(env);
  writeFileSync(stamp, hash);
}

rmSync(join(root, 'pkg'), { recursive: true, force: true });
runPackage('typescript/bin/tsc', ['--project', 'web/package']);
cpSync(bindings, join(root, 'pkg/wasm'), { recursive: true, filter: (file) => file !== stamp });
