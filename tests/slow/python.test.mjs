// The Python package on a real Spark.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { cli } from '../package/cli.mjs';
import { installDatewright } from '../python/environment.mjs';
import { java, python, SPARK_ENV } from './programs.mjs';

test('parse_dates gives what the command line gives', () => {
  java();
  installDatewright(python);
  const tests = join(import.meta.dirname, 'runners/test_spark.py');
  execFileSync(python, ['-m', 'pytest', '--quiet', tests], {
    env: { ...SPARK_ENV, DATEWRIGHT: cli },
    stdio: 'inherit',
  });
});
