// Virtual environments for the tests and the benchmark. They are kept in target/python.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, run, say } from '../../scripts/shell.mjs';

// Standard output is left to the caller, such as the benchmark's report.
const QUIET = { stdio: ['ignore', 2, 2] };

const listed = (file) =>
  readFileSync(file, 'utf8').replace(/^-r (.+)$/gm, (_, other) => listed(join(dirname(file), other)));

/** The Python of the environment `name`, which has what the file `requirements` lists. */
export function pythonWith(name, requirements) {
  const folder = join(root, 'target/python', name);
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const [record, wanted] = [join(folder, 'installed.txt'), listed(join(root, requirements))];
  if (existsSync(python) && existsSync(record) && readFileSync(record, 'utf8') === wanted) return python;
  say(`installing ${requirements} into target/python/${name}`);
  run(process.env.PYTHON ?? 'python3', ['-m', 'venv', '--clear', folder], QUIET);
  run(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', '--requirement', requirements], QUIET);
  writeFileSync(record, wanted);
  return python;
}

/** Builds crate/python with a Cargo profile, and installs it for `python`, which must have maturin. */
export function installDatewright(python, profile = 'dev') {
  const wheels = join(root, 'target/python/wheels');
  rmSync(wheels, { recursive: true, force: true });
  const build = ['build', '--quiet', '--profile', profile, '--interpreter', python, '--out', wheels];
  run(python, ['-m', 'maturin', ...build], { ...QUIET, cwd: join(root, 'crate/python') });
  const install = ['install', '--quiet', '--force-reinstall', '--no-deps', '--no-index', '--find-links', wheels];
  run(python, ['-m', 'pip', ...install, 'datewright'], QUIET);
}
