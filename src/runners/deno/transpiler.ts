// The transpiler's child process. It prints the JavaScript that Deno makes of some modules, under
// the project's configuration, and runs none of them. Only a load hook is given that text.

import { registerHooks } from "node:module";
import { readStandardInput, writeToParent } from "../../host/inside_child.ts";

const urls = await readStandardInput<string[]>();
/** Null for a module that Deno cannot transpile. */
let texts: (string | null)[] = [];

registerHooks({
  load(_url, context, next) {
    texts = urls.map((url) => {
      try {
        const { source } = next(url, context);
        return typeof source === "string" ? source : null;
      } catch {
        return null;
      }
    });
    return { source: "", format: "module", shortCircuit: true };
  },
});
// Any import runs the hook. The URL is computed, so that the bundler leaves the import alone.
await import(new URL("?again", import.meta.url).href);
writeToParent(JSON.stringify(texts));
