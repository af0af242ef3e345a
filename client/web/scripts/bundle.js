// Builds the files that the server carries. They are committed, so that nobody needs Node.js to run Kermis.
import { cp } from "node:fs/promises";
import { build } from "esbuild";

const outdir = "../../server/kermis_server/static";

await cp("public", outdir, { recursive: true });
await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/style.css", out: "app" },
    { in: "src/screens/extras.css", out: "extras" },
  ],
  outdir,
  bundle: true,
  // app.js and extras.js both import chunk.js, which has most of the code. The server hashes them all into one path.
  format: "esm",
  splitting: true,
  chunkNames: "[name]",
  minify: true,
  target: ["chrome105", "firefox113", "safari16.4"],
  logLevel: "warning",
});
