import { type Theme, useData, withBase } from 'vitepress';
import DefaultTheme from 'vitepress/theme-without-fonts';
import { onMounted } from 'vue';
import './manual.css';

/** The clock that the examples' outputs were written with. */
const NOW = '2027-01-01T00:00:00Z';

export default {
  extends: DefaultTheme,
  setup() {
    const { frontmatter } = useData();
    onMounted(async () => {
      const embed: typeof import('../../../web/embed/index.ts') = await import(
        /* @vite-ignore */ withBase('/../embed.js')
      );
      embed.upgradeCodeBlocks((block) => ({
        now: /\b(Now|Today)\b/i.test(block.textContent) ? NOW : undefined,
        tab: frontmatter.value.tab,
      }));
    });
  },
} satisfies Theme;
