// Finds or installs what the build needs. Whatever is not an npm package goes into .toolchain.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fail, onPath, outputOf, root, run, say } from './shell.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';
const toolchain = join(root, '.toolchain');

/** Installs the npm packages of `folder`, unless they are as new as its lock file. */
export function installPackages(folder = root) {
  const changed = (file) => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed('node_modules/.package-lock.json') >= changed('package-lock.json')) return;
  say('installing npm packages');
  const args = ['install', '--include=dev', '--ignore-scripts', '--no-save', '--no-dry-run'];
  // Standard output is left to the caller, such as the benchmark's report.
  run('npm', args, { cwd: folder, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
}

function hasWasmTarget(rustc) {
  const libraries = outputOf(rustc, ['--print', 'target-libdir', '--target', WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

/** An environment in which `cargo` builds for WebAssembly. */
export function rustEnvironment() {
  if (hasWasmTarget('rustc')) return process.env;
  const prefix = join(toolchain, 'rust');
  const own = { ...process.env, PATH: join(prefix, 'bin') + delimiter + process.env.PATH };
  if (hasWasmTarget(join(prefix, 'bin/rustc'))) return own;
  if (onPath('micromamba')) {
    say(`installing Rust ${CONDA_RUST} with its WebAssembly target into .toolchain/rust`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', ...packages]);
    return own;
  }
  if (!onPath('rustup')) fail('Rust is needed: install it from https://rustup.rs, then run this again');
  say("adding Rust's WebAssembly target");
  run('rustup', ['target', 'add', WASM_TARGET]);
  return process.env;
}

/** The wasm-bindgen program, which must have exactly the version of the crate in Cargo.lock. */
export function wasmBindgen(env) {
  const [, version] = readFileSync(join(root, 'Cargo.lock'), 'utf8').match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  const prefix = join(toolchain, 'bindgen');
  const own = join(prefix, 'bin/wasm-bindgen');
  const found = [own, 'wasm-bindgen'].find((program) => outputOf(program, ['--version']) === `wasm-bindgen ${version}`);
  if (found) return found;
  say(`installing wasm-bindgen ${version} into .toolchain/bindgen (a minute or two, once)`);
  const options = ['--locked', '--debug', '--bin', 'wasm-bindgen', '--root', prefix];
  run('cargo', ['install', 'wasm-bindgen-cli', '--version', version, ...options], { env });
  return own;
}
