import { defineConfig } from 'vitepress';
import { withGeneratedParts } from './generated.ts';

const section = (text: string, pages: Record<string, string>) => ({
  text,
  items: Object.entries(pages).map(([page, title]) => ({ text: title, link: `/${page}` })),
});

export default defineConfig({
  title: 'Datewright',
  description: 'A date is read right, or it is flagged. It is never guessed.',
  lang: 'en-GB',
  // Relative addresses, so that dist/ works under any path. This is what needs VitePress 2.
  base: './',
  outDir: '../dist/docs',
  cacheDir: '../node_modules/.cache/vitepress',
  // The browser tests follow every link, and its anchor too.
  ignoreDeadLinks: true,
  head: [
    ['link', { rel: 'icon', href: 'icon.svg' }],
    ['meta', { name: 'referrer', content: 'no-referrer' }],
  ],
  vite: { publicDir: '../web/public' },
  markdown: {
    attrs: false,
    languageAlias: { scl: 'text' },
    languageLabel: { scl: 'script', csv: 'data', text: 'output' },
    config(markdown) {
      markdown.core.ruler.before('normalize', 'generated', (state) => {
        state.src = withGeneratedParts(state.src);
      });
      // Vue would take the braces in `{{` for its own.
      markdown.renderer.rules.code_inline = (tokens, at) =>
        `<code v-pre>${markdown.utils.escapeHtml(tokens[at].content)}</code>`;
    },
  },
  themeConfig: {
    logo: { src: '/icon.svg', alt: '' },
    nav: [{ text: 'Playground', link: '/../', target: '_self' }],
    search: { provider: 'local' },
    sidebar: [
      section('Start', {
        '': 'Overview',
        tutorial: 'Tutorial',
        recipes: 'Recipes',
        playground: 'The playground',
        menu: 'The column menu',
      }),
      section('Scripts', {
        language: 'The language',
        steps: 'Steps',
        files: 'Files',
        series: 'Joins, windows and durations',
        'reading-dates': 'Reading dates',
        patterns: 'Patterns',
      }),
      section('Elsewhere', {
        embedding: 'Embedding',
        api: 'The JS API',
        cli: 'The command line',
        python: 'Python and Spark',
        hosting: 'Hosting',
      }),
      section('About', { limits: 'Limits', performance: 'Performance', architecture: 'Architecture' }),
    ],
  },
});
