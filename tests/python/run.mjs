// `test` builds the Python package and runs its tests. `lint` runs Ruff on all Python, and mypy on the package.
import { run } from '../../scripts/shell.mjs';
import { installDatewright, pythonWith } from './environment.mjs';

const [task, ...rest] = process.argv.slice(2);
const python = pythonWith('quick', 'tests/python/requirements.txt');

if (task === 'lint') {
  run(python, ['-m', 'ruff', 'check']);
  run(python, ['-m', 'ruff', 'format', '--check']);
  run(python, ['-m', 'mypy', '--config-file', 'crate/python/pyproject.toml', 'crate/python/datewright']);
} else {
  const { cli } = await import('../package/cli.mjs');
  installDatewright(python);
  run(python, ['-m', 'pytest', '--quiet', 'tests/python', ...rest], { env: { ...process.env, DATEWRIGHT: cli } });
}
