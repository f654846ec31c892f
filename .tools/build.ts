// Bundles the child modules for `deno publish` and `deno compile`, whose results have no source files
// to bundle. Git ignores the output, and a checkout never reads it.
import { bundleChildren } from "../src/host/bundle.ts";
import { workingFolder, writeAtomically } from "../src/host/files.ts";

const bundles = await bundleChildren(workingFolder());
writeAtomically(
  "src/host/built/children.ts",
  `// Written by \`deno task build\`. Do not edit.\nexport const BUNDLES = ${
    JSON.stringify(bundles)
  };\n`,
);
