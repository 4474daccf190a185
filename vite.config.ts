import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { cssTarget } from './web/embed/vite.config.ts';

export default defineConfig({
  // Relative addresses, so that dist/ works under any path.
  base: './',
  publicDir: 'web/public',
  worker: { format: 'es' },
  build: { cssTarget, modulePreload: { polyfill: false } },
  server: { watch: { ignored: ['**/target/**', '**/.toolchain/**'] } },
  plugins: [
    VitePWA({
      injectRegister: false,
      manifest: {
        name: 'Datewright',
        short_name: 'Datewright',
        description: 'A date is read right, or it is flagged.',
        theme_color: '#0b6b66',
        icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
      },
      workbox: {
        // `build:site` runs this build a second time, last, so that the manual is there to be listed too.
        globPatterns: ['**/*.{html,js,css,wasm,svg,png}'],
        maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
        ignoreURLParametersMatching: [/.*/],
        inlineWorkboxRuntime: true,
        navigateFallback: null,
        // A new release takes over at once, rather than when the last tab closes.
        skipWaiting: true,
        clientsClaim: true,
      },
    }),
  ],
});
