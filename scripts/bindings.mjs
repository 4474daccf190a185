// One set of JavaScript bindings serves both WebAssembly modules.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The imports that wasm-bindgen numbers in the order it meets them, by the body of their function. */
function numberedImports(folder) {
  const bindings = readFileSync(join(folder, 'datewright.js'), 'utf8');
  const found = bindings.matchAll(/(__wbindgen_[a-z]+_[0-9a-f]{16}): (function.*?\n {8}\})/gs);
  return [...found].map(([, name, body]) => ({ name, body }));
}

/**
 * The module in the folder `compact`, made to fit the bindings in the folder `full`.
 * A build that leaves code out has fewer of the numbered imports, so the same number can mean another conversion.
 */
export function withBindingsOf(full, compact) {
  const known = numberedImports(full);
  const original = readFileSync(join(compact, 'datewright_bg.wasm'));
  const module = Buffer.from(original);
  for (const { name, body } of numberedImports(compact)) {
    const same = known.find((other) => other.body === body);
    if (!same) throw new Error(`the full build's bindings have nothing like ${name} of the compact build`);
    // The names are of one length, and the imports come before any other mention.
    if (original.includes(name)) module.write(same.name, original.indexOf(name));
  }
  return module;
}
