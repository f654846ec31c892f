import { type Diagnostic, diagnostic, SpecProofError } from "../../diagnostics/error.ts";
import { printable } from "../../diagnostics/text.ts";
import { materialize } from "../../host/cache.ts";
import { feed, findDeno, killWithParent, QUIET_ENV, stop } from "../../host/deno.ts";
import { LOADER } from "../../host/embedded/loader.ts";
import { displayUrl, urlOf } from "../../host/urls.ts";
import { type Message, MESSAGE_MARK } from "./messages.ts";

export interface EvaluateOptions {
  root: string;
  /** Flags that choose Deno's configuration. */
  denoFlags: string[];
  timeoutSeconds: number;
  /** Asks for the one module's default export, in place of contracts. */
  wantsData?: boolean;
  signal?: AbortSignal;
}

type Loaded = Extract<Message, { contracts: unknown }>;

/** From this many files on, one static import of them all is much quicker than one at a time. */
const BATCH_FROM = 16;
const SANDBOX = ["--allow-read", "--allow-sys", "--deny-sys=setPriority", "--no-prompt"];

/** Evaluates contract modules in a child that cannot write, run programs or use the network. */
export async function evaluateContracts(
  paths: string[],
  options: EvaluateOptions,
): Promise<Loaded> {
  const urls = paths.map(urlOf);
  const loader = `import * as loader from ${
    JSON.stringify(urlOf(materialize(LOADER, options.root)))
  };`;
  const list = JSON.stringify(urls);
  let result: Loaded | Diagnostic | undefined;
  if (urls.length >= BATCH_FROM) {
    const imports = urls.map((url, index) => `import * as m${index} from ${JSON.stringify(url)};`);
    const call = `await loader.sendContracts(${list}, [${urls.map((_, index) => `m${index}`)}]);`;
    result = await runLoader([loader, ...imports, call].join("\n"), options);
  }
  if (options.wantsData) {
    result = await runLoader(`${loader} await loader.loadData(...${list});`, options);
  } else if (!result || "code" in result) {
    result = await runLoader(`${loader} await loader.loadEach(${list});`, options);
  }
  if ("contracts" in result) return result;

  const shown = (text: string): string =>
    text.replace(/file:\/\/[^\s"]*[^\s".,:]/g, (url) => displayUrl(options.root, url));
  const { source, message } = result;
  throw new SpecProofError({
    ...result,
    message: shown(message),
    source: source && { ...source, path: displayUrl(options.root, source.path) },
  });
}

async function runLoader(script: string, options: EvaluateOptions): Promise<Loaded | Diagnostic> {
  const { root, denoFlags, timeoutSeconds, signal } = options;
  signal?.throwIfAborted();
  const deno = findDeno();
  const child = new Deno.Command(deno.path, {
    args: ["run", "--quiet", "--ext=js", ...SANDBOX, ...denoFlags, "-"],
    cwd: root,
    env: QUIET_ENV,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const kill = (): void => stop(child, "SIGKILL");
  signal?.addEventListener("abort", kill);
  let timedOut = false;
  const timer = setTimeout(() => (timedOut = true, kill()), timeoutSeconds * 1000);
  const output = Promise.all([
    readOutput(child.stdout),
    readOutput(child.stderr),
    killWithParent(child, deno),
  ]);
  await feed(child, script);
  const [stdout, stderr] = await output;
  clearTimeout(timer);
  signal?.removeEventListener("abort", kill);
  signal?.throwIfAborted();

  const messages = stdout.messages.map((line): Message => JSON.parse(line));
  const last = messages.at(-1);
  if (last && !("loading" in last)) {
    for (const line of [...stdout.printed, ...stderr.printed]) console.error("%s", printable(line));
    return "error" in last ? last.error : last;
  }
  const file = last?.loading ?? "the contracts";
  const source = last && { path: last.loading, line: 1 };
  const reason = stderr.printed.find((line) => line.startsWith("error"));
  if (timedOut || reason?.includes("never resolved")) {
    const limit = timedOut
      ? `within ${timeoutSeconds} s`
      : "because it awaits something that never comes";
    return diagnostic("contract_timeout", `Loading ${file} did not end ${limit}.`, { source });
  }
  return diagnostic(
    "contract_load_failed",
    `Loading ${file} stopped: ${reason ?? "it ended the process"}`,
    { source },
  );
}

const MOST_PRINTED_LINES = 1000;

/** Splits the loader's messages from what contracts print, of which it keeps a bounded amount. */
async function readOutput(
  stream: ReadableStream<Uint8Array>,
): Promise<{ messages: string[]; printed: string[] }> {
  const output = { messages: [] as string[], printed: [] as string[] };
  const add = (line: string): void => {
    if (line.startsWith(MESSAGE_MARK)) output.messages.push(line.slice(MESSAGE_MARK.length));
    else if (line && output.printed.length < MOST_PRINTED_LINES) {
      output.printed.push(line.slice(0, 2000));
    }
  };
  const decoder = new TextDecoder();
  let partial = "";
  for await (const chunk of stream) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    lines.forEach(add);
  }
  if (!partial.startsWith(MESSAGE_MARK)) add(partial);
  return output;
}
