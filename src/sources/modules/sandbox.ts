// Evaluates the user's contract modules in a child that cannot write, run programs or use the
// network. loader.ts is what runs there.

import { dirname, join } from "node:path";
import { type Diagnostic, diagnostic, SpecProofError } from "../../diagnostics/error.ts";
import { printable } from "../../diagnostics/text.ts";
import { barrelOf } from "../../host/barrel.ts";
import { cacheFolder, makeScratchFolder } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { type PipedChild, startPiped } from "../../host/child_process.ts";
import { findDeno } from "../../host/deno.ts";
import { removeTree } from "../../host/files.ts";
import type { Resolution } from "../../host/module_graph.ts";
import { displayUrl, urlOf } from "../../host/paths.ts";
import { PendingFile } from "../../host/pending_file.ts";
import { printError } from "../../host/terminal.ts";
import {
  type LoaderMessage,
  type LoaderRequest,
  MESSAGE_MARK,
  type ModuleContracts,
} from "./messages.ts";

export interface SandboxOptions extends Resolution {
  /** Defaults to 10. */
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

const PERMISSIONS = ["--allow-read", "--allow-sys", "--deny-sys=setPriority", "--no-prompt"];
/** From this many files on, one import of them all is much quicker than one at a time. */
const IMPORT_TOGETHER_FROM = 16;
const MOST_PRINTED_LINES = 1000;
const LONGEST_PRINTED_LINE = 2000;

type Reply = Exclude<LoaderMessage, { kind: "loading" }>;

/** A loader that has been started, and that takes one request. */
export class ModuleSandbox {
  readonly #child: PipedChild;
  readonly #request: PendingFile;
  readonly #options: SandboxOptions;

  private constructor(child: PipedChild, request: PendingFile, options: SandboxOptions) {
    this.#request = request;
    this.#child = child;
    this.#options = options;
  }

  static async start(options: SandboxOptions): Promise<ModuleSandbox> {
    const { root, flags, signal } = options;
    signal?.throwIfAborted();
    findDeno();
    const loaderUrl = urlOf(await childModulePath("loader", root));
    const request = new PendingFile(join(makeScratchFolder(cacheFolder(root)), "request"));
    // Only for a script on standard input does Deno take its configuration from the working folder.
    const child = startPiped(["run", "--quiet", "--ext=js", ...PERMISSIONS, ...flags, "-"], root);
    await child.send(
      `import { serveLoaderRequest } from ${JSON.stringify(loaderUrl)};\n` +
        `await serveLoaderRequest(${JSON.stringify(request.path)});`,
    );
    return new ModuleSandbox(child, request, options);
  }

  async loadContracts(paths: string[]): Promise<ModuleContracts> {
    const urls = paths.map(urlOf);
    const importsTogether = urls.length >= IMPORT_TOGETHER_FROM;
    const barrelUrl = importsTogether
      ? await this.prepare(() => barrelOf(urls, this.#options.root))
      : undefined;
    let reply = await this.#ask({ kind: "contracts", urls, barrelUrl });
    if (reply.kind === "failed" && importsTogether) {
      // Only importing them one at a time shows which file is at fault.
      const second = await ModuleSandbox.start(this.#options);
      reply = await second.#ask({ kind: "contracts", urls });
    }
    return this.#answerOf(reply) as ModuleContracts;
  }

  /** A module's default export as JSON data, with each regular expression as its text. */
  async loadDefaultExport(path: string): Promise<unknown> {
    return this.#answerOf(await this.#ask({ kind: "default_export", url: urlOf(path) }));
  }

  /** Does work that the request depends on. If that fails, the waiting loader is ended. */
  async prepare<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const child = this.#child;
      child.kill();
      await Promise.all([child.stdout.cancel(), child.stderr.cancel(), child.ended]);
      this.#removeRequest();
      throw error;
    }
  }

  #removeRequest(): void {
    this.#request.unlock();
    removeTree(dirname(this.#request.path));
  }

  async #ask(request: LoaderRequest): Promise<Reply> {
    const child = this.#child;
    const { timeoutSeconds = 10, signal } = this.#options;
    await this.prepare(() => this.#request.publish([JSON.stringify(request)]));
    let hasTimedOut = false;
    const timer = setTimeout(() => {
      hasTimedOut = true;
      child.kill();
    }, timeoutSeconds * 1000);
    signal?.addEventListener("abort", child.kill);
    if (signal?.aborted) child.kill();
    const [stdout, stderr] = await Promise.all([
      readOutput(child.stdout),
      readOutput(child.stderr),
      child.ended,
    ]);
    clearTimeout(timer);
    this.#removeRequest();
    signal?.removeEventListener("abort", child.kill);
    signal?.throwIfAborted();

    const last: LoaderMessage | undefined = stdout.lastMessage && JSON.parse(stdout.lastMessage);
    if (last && last.kind !== "loading") {
      const willRetry = last.kind === "failed" && request.kind === "contracts" &&
        request.barrelUrl !== undefined;
      const printed = willRetry ? [] : [...stdout.printed, ...stderr.printed];
      for (const line of printed) printError(printable(line));
      return last;
    }
    const error = whyUnanswered(
      last?.url,
      stderr.printed,
      hasTimedOut ? timeoutSeconds : undefined,
    );
    return { kind: "failed", error };
  }

  /** Throws the error of a failed reply, with paths in place of its URLs. */
  #answerOf(reply: Reply): unknown {
    if (reply.kind === "answered") return reply.answer;
    const { root } = this.#options;
    const { source, message } = reply.error;
    throw new SpecProofError({
      ...reply.error,
      message: message.replace(/file:\/\/[^\s"]*[^\s".,:]/g, (url) => displayUrl(root, url)),
      source: source && { ...source, path: displayUrl(root, source.path) },
    });
  }
}

/** `url` is the file that was being loaded, and `timedOutAfter` is set if the loader was killed for time. */
function whyUnanswered(
  url: string | undefined,
  stderr: string[],
  timedOutAfter?: number,
): Diagnostic {
  const subject = `Loading ${url ?? "the contracts"}`;
  const details = { source: url === undefined ? undefined : { path: url, line: 1 } };
  if (timedOutAfter !== undefined) {
    return diagnostic(
      "contract_timeout",
      `${subject} did not end within ${timedOutAfter} s.`,
      details,
    );
  }
  const reason = stderr.find((line) => line.startsWith("error")) ?? "it ended the process";
  if (reason.includes("never resolved")) {
    const message = `${subject} did not end because it awaits something that never comes.`;
    return diagnostic("contract_timeout", message, details);
  }
  return diagnostic("contract_load_failed", `${subject} stopped: ${reason}`, details);
}

interface LoaderOutput {
  lastMessage?: string;
  /** What the user's modules printed, of which a bounded amount is kept. */
  printed: string[];
}

async function readOutput(stream: ReadableStream<Uint8Array>): Promise<LoaderOutput> {
  const output: LoaderOutput = { printed: [] };
  const addLine = (line: string): void => {
    if (line.startsWith(MESSAGE_MARK)) {
      output.lastMessage = line.slice(MESSAGE_MARK.length);
    } else if (line !== "" && output.printed.length < MOST_PRINTED_LINES) {
      output.printed.push(line.slice(0, LONGEST_PRINTED_LINE));
    }
  };
  const decoder = new TextDecoder();
  let unfinishedLine = "";
  for await (const chunk of stream) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop()!;
    lines.forEach(addLine);
  }
  // A message with no line end was cut short.
  if (!unfinishedLine.startsWith(MESSAGE_MARK)) addLine(unfinishedLine);
  return output;
}
