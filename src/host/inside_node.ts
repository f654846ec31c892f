// The I/O of the code that runs inside a Node process under test. inside_tests.ts is its twin for Deno.
// Tests may stub any of these functions, so they are taken before any test has loaded.
import { Buffer } from "node:buffer";
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import process from "node:process";
import { threadId } from "node:worker_threads";
import { HEAD_LENGTH_DIGITS, LOG_FILE_PREFIX, type PlanFile } from "./run_files.ts";

const { openSync, closeSync, readSync, writeSync, readFileSync, writeFileSync, realpathSync } = fs;
const { apply } = Reflect;
const currentFolder = process.cwd.bind(process);

let logCount = 0;

export function realPathInNode(path: string): string {
  return realpathSync(path);
}

export function readTextInNode(path: string): string {
  return readFileSync(path, "utf8");
}

export function writeTextInNode(path: string, text: string): void {
  writeFileSync(path, text);
}

/** Returns undefined if the run has ended, as it may have for a child that outlives it. */
export function openPlanInNode(path: string): PlanFile | undefined {
  let file: number;
  try {
    file = openSync(path, "r");
  } catch {
    return undefined;
  }
  const readAt = (start: number, length: number): string => {
    const bytes = Buffer.allocUnsafe(length);
    readSync(file, bytes, 0, length, start);
    return bytes.toString();
  };
  const headLength = Number(readAt(0, HEAD_LENGTH_DIGITS));
  return {
    head: readAt(HEAD_LENGTH_DIGITS, headLength),
    read: ([start, length]) => readAt(HEAD_LENGTH_DIGITS + headLength + start, length),
  };
}

export interface NodeLogFile {
  /** It does not throw, since the tests' result must not change. */
  write(text: string): void;
  close(): void;
}

export function openLogInNode(folder: string): NodeLogFile {
  logCount++;
  // A process ID can come again within one run.
  const path =
    `${folder}/${LOG_FILE_PREFIX}${process.pid}-${threadId}-${logCount}-${process.hrtime.bigint()}`;
  let file: number | undefined;
  let isBroken = false;
  return {
    write(text): void {
      if (isBroken) return;
      try {
        file ??= openSync(path, "a");
        isBroken = writeSync(file, text) < Buffer.byteLength(text);
      } catch (error) {
        // A stack overflow writes nothing, and the caller knows what to do about it.
        if ((error as Error).name === "RangeError") throw error;
        isBroken = true;
      }
    },
    close(): void {
      if (file !== undefined) closeSync(file);
      file = undefined;
    },
  };
}

/** Calls `rewrite` on each coverage file that a child has left, before anything else hears of its exit. */
export function rewriteCoverageOfChildren(rewrite: (json: string) => string | undefined): void {
  const done = new Set<string>();
  const rewriteAll = (folder: string): void => {
    if (!fs.existsSync(folder)) return;
    for (const name of fs.readdirSync(folder)) {
      const path = `${folder}/${name}`;
      if (done.has(path)) continue;
      const text = rewrite(readFileSync(path, "utf8"));
      if (text === undefined) continue;
      writeFileSync(path, text);
      done.add(path);
    }
  };
  beforeEachSpawn(({ envPairs }, child) => {
    const prefix = "NODE_V8_COVERAGE=";
    const folder = envPairs.find((pair) => pair.startsWith(prefix))?.slice(prefix.length);
    if (folder) child.prependListener("exit", () => rewriteAll(folder));
  });
}

/** What Node hands to `ChildProcess#spawn`. */
interface SpawnRequest {
  file: string;
  args: string[];
  cwd?: string;
  envPairs: string[];
}

/** Every function of `node:child_process` that does not block ends in the method that this watches. */
function beforeEachSpawn(
  notice: (request: SpawnRequest, child: childProcess.ChildProcess) => void,
): void {
  beforeEachCall(
    childProcess.ChildProcess.prototype,
    "spawn",
    ([request], child) => notice(request as SpawnRequest, child as childProcess.ChildProcess),
  );
}

function beforeEachCall(
  holder: object,
  key: string,
  notice: (given: unknown[], self: unknown) => void,
): void {
  const traps: ProxyHandler<CallableFunction> = {
    apply(target, self, given): unknown {
      try {
        notice(given, self);
      } catch {
        // The arguments are not valid, and Node is the one to say so.
      }
      return apply(target, self, given);
    },
  };
  Reflect.set(holder, key, new Proxy(Reflect.get(holder, key), traps));
}

/** A program that a test starts. `nodeOptions` is what it gets as NODE_OPTIONS. */
export interface NodeChild {
  program: string;
  args: string[];
  folders: string[];
  nodeOptions: string;
}

interface ChildOptions {
  cwd?: string | URL;
  env?: Record<string, string | undefined>;
}

export function watchChildrenInNode(listener: (child: NodeChild) => void): void {
  const tell = (
    program: unknown,
    args: unknown[],
    cwd: ChildOptions["cwd"],
    nodeOptions = "",
  ): void =>
    listener({
      program: `${program}`,
      args: args.map(String),
      folders: [currentFolder(), ...cwd ? [`${cwd}`] : []],
      nodeOptions,
    });
  beforeEachSpawn(({ file, args, cwd, envPairs }) => {
    tell(file, args.slice(1), cwd, envPairs.find((pair) => pair.startsWith("NODE_OPTIONS=")));
  });
  for (const key of ["spawnSync", "execFileSync", "execSync"]) {
    beforeEachCall(childProcess, key, ([command, ...rest]) => {
      const args = Array.isArray(rest[0]) ? rest[0] : [];
      const { cwd, env = process.env }: ChildOptions = rest.find((one) =>
        typeof one === "object" && one !== null && !Array.isArray(one)
      ) ?? {};
      if (key === "execSync") tell("sh", ["-c", command], cwd, env.NODE_OPTIONS);
      else tell(command, args, cwd, env.NODE_OPTIONS);
    });
  }
  syncBuiltinESMExports();
}
