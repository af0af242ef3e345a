// Builds the files that the server carries. They are committed, so that nobody needs Node.js to run Kermis.
import { cp } from "node:fs/promises";
import { build } from "esbuild";

const outdir = "../../server/kermis_server/static";

await cp("public", outdir, { recursive: true });
await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/style.css", out: "app" },
  ],
  outdir,
  bundle: true,
  minify: true,
  target: ["chrome105", "firefox113", "safari16.4"],
  logLevel: "warning",
});
