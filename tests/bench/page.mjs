// The playground in Chromium: what it loads, how soon it paints a result, and how long it keeps the main thread.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../../scripts/browser.mjs';
import { say } from '../../scripts/shell.mjs';
import * as on from '../browser/playground.mjs';
import { serve } from '../browser/server.mjs';
import { checkOutput, inputsFor } from './inputs.mjs';
import { JOBS } from './jobs.mjs';
import { median } from './measure.mjs';
import { shown, table } from './report.mjs';

const MEMORY_RUNS = 100;
const MEMORY_ROWS = 100_000;

/** In the page: the time from a press of Run until the frame with its table has been painted. */
async function timeRun() {
  const pane = document.querySelector('.result');
  const start = performance.now();
  document.querySelector('.run').click();
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => pane.ariaBusy === 'false' && resolve(observer.disconnect()));
    observer.observe(pane, { attributeFilter: ['aria-busy'] });
  });
  // A task posted from a frame's callback runs once that frame is painted.
  await new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve)));
  const ms = performance.now() - start;
  // What follows a run, such as the timelines, must not be counted in the next.
  await new Promise((resolve) => setTimeout(resolve, 50 + ms / 2));
  return ms;
}

/** In the page: browsers report only the tasks of 50 ms or more. */
function watchTasks() {
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    window.longestTask = Math.max(window.longestTask, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });
}

async function withPage(browser, url, use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watchFirstResult);
  return use(await on.visit(page, url)).finally(() => page.close());
}

function withJob(browser, site, name, rows, use) {
  return withPage(browser, on.linkTo(site.url, { script: JOBS[name].script }), async (page) => {
    const { input, expected } = inputsFor(name, rows);
    await page.evaluate(watchTasks);
    await on.openFile(page, input);
    const measured = await use(page);
    checkOutput(await on.downloaded(page, 'The output text'), expected);
    return { ...measured, longestTask: await page.evaluate(() => window.longestTask) };
  });
}

/** In the page: notes when the table first has a row. */
function watchFirstResult() {
  new MutationObserver(() => {
    if (!window.firstResultAt && document.querySelector('[role=gridcell]')) window.firstResultAt = Date.now();
  }).observe(document, { childList: true, subtree: true });
}

async function loaded(browser, site) {
  const firstResultAt = await withPage(browser, site.url, (page) => page.evaluate(() => window.firstResultAt));
  const files = site.served.filter(({ path }, index) => site.served.findIndex((file) => file.path === path) === index);
  const line = (name, some) => [name, shown(some.reduce((sum, { body }) => sum + gzipSync(body).length / 1000, 0))];
  const before = files.filter(({ at }) => at <= firstResultAt);
  const after = files.filter(({ at }) => at > firstResultAt);
  const lines = before.map((file) => line(file.path.replace(/^assets\/|-[\w-]{8}(?=\.)/g, ''), [file]));
  lines.push(line('**before the first result**', before), line('the editors, after it', after));
  console.log(table('Page, what it loads', ['file', 'gzip, KB'], lines));
}

async function painted(browser, site, jobs, sizes) {
  const lines = [];
  for (const name of jobs) {
    say(`page: ${name}`);
    const results = [];
    for (const rows of sizes) {
      const result = await withJob(browser, site, name, rows, async (page) => {
        const times = [];
        while (times.length < (rows > 10_000 ? 3 : 11)) times.push(await page.evaluate(timeRun));
        await on.grid(page).press('ControlOrMeta+End');
        await on.grid(page).locator('[aria-selected]').waitFor();
        return { ms: median(times) };
      });
      results.push(result);
    }
    const { longestTask } = results.at(-1);
    lines.push([`\`${name}\``, ...results.map(({ ms }) => shown(ms)), longestTask ? shown(longestTask) : 'under 50']);
  }
  const headings = ['job', ...sizes.map((rows) => `${shown(rows)} rows`), `longest task, ${shown(sizes.at(-1))} rows`];
  console.log(table('Page, from Run to the painted table (median ms)', headings, lines));
}

/** The resident memory of the page's process, which holds its workers too. Linux only. */
async function rendererMegabytes(browser, page) {
  await page.requestGC();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const resident = ({ id }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1] / 1000;
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(resident));
}

async function memory(browser, site, name) {
  const marks = [1, 10, 50, MEMORY_RUNS];
  const { megabytes } = await withJob(browser, site, name, MEMORY_ROWS, async (page) => {
    const megabytes = [];
    for (let run = 1; run <= MEMORY_RUNS; run++) {
      await page.evaluate(timeRun);
      if (marks.includes(run)) megabytes.push(shown(await rendererMegabytes(browser, page)));
    }
    return { megabytes };
  });
  const title = `Page, memory of its process at ${shown(MEMORY_ROWS)} rows (MB)`;
  console.log(table(title, ['job', ...marks.map((run) => `after run ${run}`)], [[`\`${name}\``, ...megabytes]]));
}

export async function measurePage(allJobs, sizes) {
  const jobs = allJobs.filter((name) => JOBS[name].script);
  const [browser, site] = await Promise.all([chromium.launch({ executablePath: chromiumPath() }), serve()]);
  try {
    console.log(`Chromium ${browser.version()}, headless.\n`);
    await loaded(browser, site);
    await painted(browser, site, jobs, sizes);
    if (process.platform === 'linux' && jobs.length) await memory(browser, site, jobs[0]);
  } finally {
    await browser.close();
    site.close();
  }
}
