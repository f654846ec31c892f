// Runs in the sandbox. It imports the modules that it is asked for, and sends back their JSON forms.

import { referencesIn } from "../../contract/data.ts";
import { TARGET_FUNCTION } from "../../contract/target.ts";
import { frameSource } from "../../diagnostics/call_site.ts";
import {
  type Diagnostic,
  diagnostic,
  isSpecProofError,
  type Source,
} from "../../diagnostics/error.ts";
import { type Fields, isObject } from "../../diagnostics/fields.ts";
import { awaitPendingFile } from "../../host/await_pending_file.ts";
import { exitChild, writeToParent } from "../../host/inside_child.ts";
import { nameFunction } from "./function_target.ts";
import {
  type ExportedForm,
  type LoaderMessage,
  type LoaderRequest,
  MESSAGE_MARK,
  type ModuleContracts,
} from "./messages.ts";

/** The file to blame if something fails now. */
let currentUrl = "";

/** Waits for the request to appear in a file, answers it, and ends the process. */
export async function serveLoaderRequest(requestPath: string): Promise<never> {
  addEventListener("error", (event) => giveUp(event.error));
  addEventListener("unhandledrejection", (event) => giveUp(event.reason));
  try {
    const request: LoaderRequest = JSON.parse(awaitPendingFile(requestPath));
    const answer = request.kind === "contracts"
      ? await loadContracts(request.urls, request.barrelUrl)
      : await loadDefaultExport(request.url);
    send({ kind: "answered", answer });
  } catch (error) {
    giveUp(error);
  }
  // A timer that a contract left running must not keep the command waiting.
  return exitChild(0);
}

function send(message: LoaderMessage): void {
  // The first line end closes a line that the user's code may have left open.
  writeToParent(`\n${MESSAGE_MARK}${JSON.stringify(message)}\n`);
}

function giveUp(error: unknown): never {
  send({ kind: "failed", error: explainFailure(error) });
  return exitChild(1);
}

function importOne(url: string): Promise<Fields> {
  currentUrl = url;
  send({ kind: "loading", url });
  return import(url);
}

async function importInTurn(urls: string[]): Promise<Fields[]> {
  const modules: Fields[] = [];
  for (const url of urls) modules.push(await importOne(url));
  return modules;
}

async function importAtOnce(urls: string[], barrelUrl: string): Promise<Fields[]> {
  const barrel = await import(barrelUrl);
  return urls.map((_, index) => barrel[`m${index}`]);
}

async function loadDefaultExport(url: string): Promise<unknown> {
  const module = await importOne(url);
  const regExpAsText = (_key: string, value: unknown): unknown =>
    value instanceof RegExp ? value.source : value;
  return JSON.parse(JSON.stringify(module.default ?? null, regExpAsText));
}

async function loadContracts(urls: string[], barrelUrl?: string): Promise<ModuleContracts> {
  const modules = barrelUrl ? await importAtOnce(urls, barrelUrl) : await importInTurn(urls);
  // A form that several files export counts once, for the first of them.
  const exporters = new Map<ExportedForm["form"], string>();
  const withoutContracts: string[] = [];
  for (const [index, url] of urls.entries()) {
    const forms = Object.values(modules[index]).flat(2).filter(isDeclaration);
    if (forms.length === 0) withoutContracts.push(url);
    for (const form of forms) {
      if (!exporters.has(form)) exporters.set(form, url);
    }
  }
  const exported = [...exporters].map(([form, url]) => ({ url, form }));
  for (const { url, form } of exported) {
    currentUrl = url;
    await nameFunctionTargets(form);
  }
  return { exported, withoutContracts };
}

function isDeclaration(value: unknown): value is ExportedForm["form"] {
  if (!isObject(value) || !("schema_version" in value)) return false;
  return ["contract", "record", "app", "resource"].includes(`${value.kind}`);
}

/** A target that was given as a function gets the text that names it, so that the form is plain data. */
async function nameFunctionTargets(form: ExportedForm["form"]): Promise<void> {
  for (const holder of [form, ...referencesIn(form)]) {
    const callable = Reflect.get(holder, TARGET_FUNCTION);
    if (callable) Object.assign(holder, { target: await nameFunction(callable, form.source!) });
  }
}

/** True for a frame of this loader, or of the script that started it. */
function isOwnFrame({ path }: Source): boolean {
  return path === import.meta.url || path.includes("$deno$stdin");
}

function explainFailure(error: unknown): Diagnostic {
  if (isSpecProofError(error)) return error.diagnostic;
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const frames = `${stack}`.split("\n")
    .flatMap((frame) => frameSource(frame) ?? [])
    .filter((frame) => !isOwnFrame(frame));
  const source = frames[0] ?? { path: currentUrl, line: 1 };
  // Deno advises a flag, which the user has no way to give here.
  const summary = message.split("\n")[0].replace(/, run again with .*/, "");
  if (name !== "NotCapable") {
    return diagnostic("contract_load_failed", `Loading ${currentUrl} failed: ${summary}`, {
      source,
    });
  }
  if (frames.every((frame) => frame.path === currentUrl)) {
    return diagnostic("contract_permission_denied", `${source.path} was denied: ${summary}.`, {
      source,
      remedy: "A contract may only read files. Remove the call.",
    });
  }
  const denial = `${source.path}, which ${currentUrl} loads, was denied: ${summary}.`;
  return diagnostic("contract_permission_denied", denial, { source });
}
