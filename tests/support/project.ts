import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import config from "../../deno.json" with { type: "json" };

export const REPO = fileURLToPath(new URL("../../", import.meta.url));
export const CLI = join(REPO, "cli.ts");
export const IMPORTS = Object.fromEntries(
  Object.entries(config.exports).map((
    [name, path],
  ) => [config.name + name.slice(1), import.meta.resolve(`../../${path}`)]),
);
const ENV = { NO_COLOR: "1", RUST_BACKTRACE: "0" };

export async function exec(program, args, options = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, {
    args,
    ...options,
    env: { ...ENV, ...options.env },
  }).output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  return {
    code,
    out,
    err,
    text: out + err,
    get json() {
      return JSON.parse(out);
    },
  };
}

/** A folder in which commands run as they do for a user. */
export function inFolder(folder) {
  const path = (name) => join(folder, name);
  const deno = (args, options) => exec(Deno.execPath(), args, { cwd: folder, ...options });
  const run = (...args) => deno(["run", "-A", CLI, ...args]);
  return {
    folder,
    path,
    deno,
    run,
    json: (command, ...args) => run(command, "--format", "json", ...args),
    /** Runs `specproof test` without type checks, and adds the report. */
    async test(own = [], passed = []) {
      const result = await run("test", "--format", "json", ...own, "--", "--no-check", ...passed);
      return Object.assign(result, { report: result.json });
    },
    spawn: (...args) =>
      new Deno.Command(Deno.execPath(), {
        args: ["run", "-A", CLI, ...args],
        cwd: folder,
        env: ENV,
        stdout: "piped",
        stderr: "piped",
      }).spawn(),
    read: (name) => Deno.readTextFileSync(path(name)),
    exists(name) {
      try {
        return Boolean(Deno.lstatSync(path(name)));
      } catch {
        return false;
      }
    },
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        Deno.mkdirSync(dirname(path(name)), { recursive: true });
        if (content instanceof Uint8Array) Deno.writeFileSync(path(name), content);
        else {
          Deno.writeTextFileSync(
            path(name),
            typeof content === "string" ? content : JSON.stringify(content, null, 2),
          );
        }
      }
    },
  };
}

/** A temporary project, removed by `using`. */
export function project(files = {}) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "sp-" }));
  const tools = inFolder(folder);
  tools.write({ "deno.json": { imports: IMPORTS }, ...files });
  return { ...tools, [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }) };
}

export const example = (name) => inFolder(join(REPO, "examples", name));

/** A contract module whose line 2 is `code`. */
export const contract = (code) =>
  `import * as s from "@specproof/core"; const { define, integer, bigint, oneOf, boolean, exclude, inPartition } = s;\n${code}\n`;

/** The part of each row's ID after its target. */
export const labels = (rows) => rows.map((row) => row.id.split("|").slice(2).join(" "));

export const codes = (diagnostics) => diagnostics.map((diagnostic) => diagnostic.code);

/** One function with one boolean, for tests that are about something else. */
export const FLAG = {
  "m.ts": "export function f(flag) {\n  return flag;\n}\n",
  "m.contract.json": {
    target: "./m.ts:f",
    inputs: { flag: { kind: "values", values: [false, true] } },
  },
  "m_test.ts": `import { f } from "./m.ts";\nDeno.test("t", () => {\n  f(true);\n});\n`,
};

export async function until(isReady) {
  for (let tries = 0; !isReady(); tries++) {
    if (tries > 3000) throw new Error("Waited 30 s in vain");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** An example, copied outside the checkout. */
export function copyOfExample(name) {
  const copy = project();
  cpSync(example(name).folder, copy.folder, {
    recursive: true,
    filter: (path) => !path.endsWith(".specproof"),
  });
  copy.write({ "deno.json": { ...JSON.parse(copy.read("deno.json")), imports: IMPORTS } });
  return copy;
}
