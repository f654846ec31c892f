// Projects whose tests run on Node. Their packages are installed once, with npm, and then linked.
import { createHash } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exec, project } from "./project.ts";

const BABEL = ["@babel/preset-env@7", "@babel/preset-typescript@7"];
export const PACKAGE_SETS = {
  latest: [
    "vitest@5",
    "@vitest/coverage-v8@5",
    "jsdom@31",
    "happy-dom@21",
    "jest@30",
    "@types/jest@30",
    "ts-jest@29",
    "typescript@6",
    "@swc/jest@0.2",
    "@swc/core@1",
    "@types/node@26",
    "tsx@4",
    ...BABEL,
  ],
  middle: ["vitest@4"],
  oldest: ["vitest@3", "jest@29", ...BABEL],
};

async function installedFolder(packages) {
  const folder = join(
    tmpdir(),
    `specproof-packages-${createHash("sha256").update(packages.join()).digest("hex").slice(0, 12)}`,
  );
  Deno.mkdirSync(folder, { recursive: true });
  // Test files run in parallel, and only one may install.
  using lock = Deno.openSync(join(folder, "lock"), { create: true, write: true, read: true });
  await lock.lock(true);
  if (lock.statSync().size === 0) {
    Deno.writeTextFileSync(join(folder, "package.json"), "{}");
    const { code, text } = await exec("npm", ["install", "--no-audit", "--no-fund", ...packages], {
      cwd: folder,
    });
    if (code !== 0) throw new Error(text);
    lock.writeSync(new Uint8Array([1]));
  }
  return folder;
}

/** A temporary project with no deno.json. `manifest` is its package.json. */
export async function nodeProject(manifest, files, set = "latest") {
  const installed = await installedFolder(PACKAGE_SETS[set]);
  const p = project({ "package.json": manifest, ...files });
  Deno.removeSync(p.path("deno.json"));
  Deno.mkdirSync(p.path("node_modules"));
  // Each package has its own link, so that a runner's cache in node_modules is the project's own.
  for (const { name } of Deno.readDirSync(join(installed, "node_modules"))) {
    Deno.symlinkSync(join(installed, "node_modules", name), p.path(`node_modules/${name}`));
  }
  const inFolder = (program) => (...args) => exec(program, args, { cwd: p.folder });
  return { ...p, npm: inFolder("npm"), node: inFolder("node") };
}

const vitest = (set, config = {}) => ({
  set,
  manifest: { type: "module", scripts: { test: "vitest run" } },
  files: { "vitest.config.mjs": `export default ${JSON.stringify({ test: config })};` },
  header: `import { test } from "vitest";`,
});
const jest = (set, config, files = {}) => ({
  set,
  manifest: { scripts: { test: "jest" }, jest: config },
  files,
  header: "",
});
const WITH_BABEL = {
  "babel.config.json": {
    presets: [["@babel/preset-env", { targets: { node: "current" } }], "@babel/preset-typescript"],
  },
};
const TSCONFIG = {
  compilerOptions: {
    strict: true,
    noUnusedLocals: true,
    module: "commonjs",
    target: "es2022",
    types: ["jest", "node"],
    rootDir: ".",
  },
};

/** Each way of running that the conformance suite covers. `ending` is what an import of m.ts ends in. */
export const SETUPS = {
  "deno": {
    manifest: { scripts: { test: "deno test -A --no-check" } },
    files: {},
    header: `const { test } = Deno;`,
    ending: ".ts",
    args: ["-A", "--no-check"],
  },
  "node:test": {
    manifest: { type: "module", scripts: { test: "node --test" } },
    files: {},
    header: `import { test } from "node:test";`,
    ending: ".ts",
  },
  "node:test with tsx": {
    manifest: { type: "module", scripts: { test: "node --import tsx --test *.test.ts" } },
    files: {},
    header: `import { test } from "node:test";`,
  },
  "Vitest 5": vitest("latest"),
  "Vitest 5, threads without isolation": vitest("latest", {
    pool: "threads",
    isolate: false,
    maxWorkers: 1,
  }),
  "Vitest 5, vmThreads and happy-dom": vitest("latest", {
    pool: "vmThreads",
    environment: "happy-dom",
  }),
  "Vitest 5, projects with vmForks and jsdom": vitest("latest", {
    projects: [{ test: { name: "a", include: ["a.test.ts"], pool: "vmForks" } }, {
      test: { name: "b", include: ["b.test.ts"], environment: "jsdom" },
    }],
  }),
  "Vitest 4": vitest("middle"),
  "Vitest 3": vitest("oldest"),
  "Jest 30 with babel-jest, in workers": {
    ...jest("latest", {}, WITH_BABEL),
    args: ["--maxWorkers=2"],
  },
  "Jest 30 with ts-jest": jest("latest", { preset: "ts-jest" }, { "tsconfig.json": TSCONFIG }),
  "Jest 30 with @swc/jest": jest("latest", { transform: { "\\.ts$": "@swc/jest" } }),
  "Jest 29": jest("oldest", {}, WITH_BABEL),
};
