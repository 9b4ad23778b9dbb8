import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that a proxy can serve it under any path.
  base: './',
  // The content security policy allows no data: URLs.
  build: {
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
  },
});
