// Runs in a child process that can read and nothing more, and sends back the JSON forms.
import { referencesIn } from "../../contract/data.ts";
import { TARGET_FUNCTION } from "../../contract/target.ts";
import { frameSource } from "../../diagnostics/call_site.ts";
import { type Diagnostic, diagnostic, isSpecProofError } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import { nameFunction } from "./function_target.ts";
import { type ExportedContract, type Message, MESSAGE_MARK } from "./messages.ts";

const { exit, stdout } = Deno;
const write = stdout.writeSync.bind(stdout);
let current = "";

function send(message: Message): void {
  const bytes = new TextEncoder().encode(`\n${MESSAGE_MARK}${JSON.stringify(message)}\n`);
  for (let done = 0; done < bytes.length;) done += write(bytes.subarray(done));
}

function giveUp(error: unknown): never {
  send({ error: explain(error) });
  return exit(1);
}

addEventListener("error", (event) => giveUp(event.error));
addEventListener("unhandledrejection", (event) => giveUp(event.reason));

/** Imports the files in turn, so that a hang or an exit can be pinned on one. */
export async function loadEach(urls: string[]): Promise<void> {
  const modules = [];
  for (const url of urls) {
    send({ loading: current = url });
    modules.push(await import(url).catch(giveUp));
  }
  await sendContracts(urls, modules);
}

/** Sends a module's default export, with each regular expression as its text. */
export async function loadData(url: string): Promise<void> {
  send({ loading: current = url });
  const module = await import(url).catch(giveUp);
  const text = JSON.stringify(
    module.default ?? null,
    (_, value) => value instanceof RegExp ? value.source : value,
  );
  send({ contracts: [], withoutContracts: [], data: JSON.parse(text) });
  exit(0);
}

export async function sendContracts(urls: string[], modules: object[]): Promise<void> {
  const exporters = new Map<ExportedContract["form"], string>();
  const withoutContracts = urls.filter((url, index) => {
    const forms = Object.values(modules[index]).flat(2).filter(isContract);
    for (const form of forms) if (!exporters.has(form)) exporters.set(form, url);
    return forms.length === 0;
  });
  const contracts: ExportedContract[] = [];
  for (const [form, url] of exporters) {
    current = url;
    for (const holder of [form, ...referencesIn(form)]) {
      const callable = Reflect.get(holder, TARGET_FUNCTION);
      if (callable) {
        Object.assign(holder, { target: await nameFunction(callable, form.source!).catch(giveUp) });
      }
    }
    contracts.push({ url, form });
  }
  send({ contracts, withoutContracts });
  // A timer that the contract left running must not keep the command waiting.
  exit(0);
}

function isContract(value: unknown): value is ExportedContract["form"] {
  return isObject(value) && /^(contract|record)$/.test(`${value.kind}`) &&
    "schema_version" in value;
}

function explain(error: unknown): Diagnostic {
  if (isSpecProofError(error)) return error.diagnostic;
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const frames = `${stack}`.split("\n").flatMap((frame) => frameSource(frame) ?? [])
    .filter((frame) => frame.path !== import.meta.url && !frame.path.includes("$deno$stdin"));
  const source = frames[0] ?? { path: current, line: 1 };
  const summary = message.split("\n")[0].replace(/, run again with .*/, "");
  if (name !== "NotCapable") {
    return diagnostic("contract_load_failed", `Loading ${current} failed: ${summary}`, { source });
  }
  const isOwn = frames.every((frame) => frame.path === current);
  return diagnostic(
    "contract_permission_denied",
    `${source.path}${isOwn ? "" : `, which ${current} loads,`} was denied: ${summary}.`,
    { source, remedy: isOwn ? "A contract may only read files. Remove the call." : undefined },
  );
}
