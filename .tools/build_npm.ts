// Builds the npm package in dist/npm. Neither Node nor Deno takes TypeScript from node_modules, so
// it is compiled, and the `npm:` libraries become dependencies. Run `deno task build` first.
import { dirname, join } from "node:path";
import ts from "npm:typescript@6.0.3";

const OUTPUT = Deno.args[0] ?? "dist/npm";
/** The Deno that the package brings along, which is the one that is tested. */
const DENO_VERSION = Deno.version.deno;
const NPM_SPECIFIER =
  /(?<=(?:from |import\()")npm:((?:@[\w-]+\/)?[\w-]+)@([\d.]+)(\/[\w/-]+)?(?=")/g;
/** Only users of the bridge need it, and they have it. */
const OPTIONAL_PEERS = ["fast-check"];

const COMMAND = `#!/usr/bin/env node
// SpecProof is a Deno program. This starts it on the Deno that npm has installed beside it.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const installed = require.resolve("deno/package.json").replace(/package.json$/, process.platform === "win32" ? "deno.exe" : "deno");
// The package's install script may have been switched off.
const deno = existsSync(installed) ? installed : require("deno/install_api.cjs").runInstall();
const command = fileURLToPath(new URL("./lib/cli.js", import.meta.url));
const flags = ["--quiet", "--allow-all", "--no-config", "--no-lock", "--node-modules-dir=manual"];
const child = spawn(deno, ["run", ...flags, command, ...process.argv.slice(2)], { stdio: "inherit" });
// Ctrl-C reaches the child by itself, which then winds down.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => child.kill("SIGTERM"));
child.on("exit", (status) => process.exit(status ?? 2));
`;

const { name, version, license, exports } = JSON.parse(Deno.readTextFileSync("deno.json"));
const entries: [string, string][] = Object.entries(exports);
const libraries: Record<string, string> = {};

function write(path: string, text: string): void {
  Deno.mkdirSync(dirname(join(OUTPUT, path)), { recursive: true });
  Deno.writeTextFileSync(join(OUTPUT, path), text);
}

function withBareImports(code: string): string {
  return code.replace(NPM_SPECIFIER, (_, library, range, subpath = "") => {
    libraries[library] = `^${range}`;
    return library + subpath;
  });
}

// The compiler knows neither Deno's types nor `npm:`, so it only transpiles. `deno task check` checks.
const program = ts.createProgram(
  [...entries.map(([, path]) => path), "src/host/built/children.ts"],
  {
    target: ts.ScriptTarget.ES2024,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    rewriteRelativeImportExtensions: true,
    declaration: true,
    noCheck: true,
    strict: true,
    types: [],
    rootDir: ".",
    outDir: "lib",
  },
);
program.emit(undefined, (path, text) => {
  // These files hold other programs as text, whose imports must stay as they are.
  const holdsPrograms = /\/(built|embedded)\//.test(path);
  write(path.slice(path.indexOf("lib/")), holdsPrograms ? text : withBareImports(text));
});

const isPeer = ([library]: [string, string]): boolean => OPTIONAL_PEERS.includes(library);
const manifest = {
  name,
  version,
  license,
  description: "Finds the inputs that your tests never tried, and the calls that go wrong",
  type: "module",
  engines: { node: ">=22.15" },
  bin: { specproof: "./bin.js" },
  exports: Object.fromEntries(
    entries.map(([entry, path]) => [entry, path.replace(/^\.\/(.*)\.ts$/, "./lib/$1.js")]),
  ),
  dependencies: {
    ...Object.fromEntries(Object.entries(libraries).filter((one) => !isPeer(one))),
    deno: DENO_VERSION,
  },
  peerDependencies: Object.fromEntries(Object.entries(libraries).filter(isPeer)),
  peerDependenciesMeta: Object.fromEntries(
    OPTIONAL_PEERS.map((library) => [library, { optional: true }]),
  ),
};
write("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
write("bin.js", COMMAND);
for (const file of ["README.md", "CHANGELOG.md", "LICENSE"]) {
  write(file, Deno.readTextFileSync(file));
}
