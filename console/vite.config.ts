import { gzipSync } from "node:zlib";
import { readFileSync, writeFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { type Plugin, defineConfig } from "vite";

const serverUrl = process.env.WAYPOST_URL ?? "http://127.0.0.1:8000";

// The server serves NAME.gz instead of NAME to clients that accept gzip.
const gzipPlugin: Plugin = {
  name: "compress",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((fileName) => /\.(js|css)$/.test(fileName))) {
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`)));
    }
  },
};

export default defineConfig({
  plugins: [react(), gzipPlugin],
  build: {
    outDir: "../src/web/console_files",
    emptyOutDir: true,
    reportCompressedSize: false,
    // The largest chunk is Monaco, the explorer's editor.
    chunkSizeWarningLimit: 2500,
    // GraphiQL contains React Compiler directives, which have no effect in a bundle.
    rolldownOptions: {
      onwarn: (warning, warn) => void (warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning)),
    },
  },
  // The development server can't pre-bundle a module that imports workers.
  optimizeDeps: { exclude: ["graphiql/setup-workers/vite", "@graphiql/react/setup-workers/vite"] },
  server: {
    proxy: { "/graphql": { target: serverUrl, ws: true }, "/api": { target: serverUrl } },
  },
});
