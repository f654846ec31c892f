// What the generated browser tests share. They drive the Chromium that is installed, and download none.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { delimiter, join } from "node:path";
import process from "node:process";
import { buffer } from "node:stream/consumers";
// deno-lint-ignore no-import-prefix
import { type Browser, chromium, type Locator, type Page } from "npm:playwright-core@1";
import { isSameValue } from "./support.ts";
import { type Changes, closeServer, controlText, type TestApp } from "./web_support.ts";

// deno-lint-ignore no-explicit-any
type Untyped = any;

const BROWSER_NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "chrome.exe",
];
const TIMEOUT_MILLISECONDS = 5000;

function browserPath(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) =>
    BROWSER_NAMES.map((name) => join(folder, name))
  );
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find((path) =>
    existsSync(path)
  );
  if (found) return found;
  throw new Error(
    "No browser was found. Install Chromium or Chrome on PATH, or set CHROMIUM to the path of one.",
  );
}

/** Serves a handler on a free port of loopback. */
function serve(app: TestApp): Promise<Server> {
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = method === "GET" || method === "HEAD"
      ? undefined
      : new Uint8Array(await buffer(incoming));
    const response = await app.fetch(
      new Request(`http://${headers.host}${url}`, {
        method,
        headers: headers as Record<string, string>,
        body,
      }),
    );
    outgoing.writeHead(response.status, {
      ...Object.fromEntries(response.headers),
      "set-cookie": response.headers.getSetCookie(),
    });
    outgoing.end(new Uint8Array(await response.arrayBuffer()));
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

/** Opens a browser on the app, and signs the account in, through the app's own form where it has one. */
export async function openPage(app: TestApp, account?: Untyped): Promise<TestPage> {
  const browser = await chromium.launch({ executablePath: browserPath() });
  const server = app.url ? undefined : await serve(app);
  const baseURL = app.url ?? `http://127.0.0.1:${(server!.address() as Untyped).port}`;
  const page = await browser.newPage({ baseURL, timezoneId: "UTC" });
  page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  const opened = new TestPage(app, page, browser, server);
  const { signIn } = app.settings;
  try {
    if (account && typeof signIn === "object" && signIn.format === "html") {
      await opened.visit(signIn.path);
      await opened.submit(
        Object.fromEntries(signIn.fields.map((field) => [field, account[field]])),
      );
    } else if (account) {
      const { cookies, headers } = await app.signIn(account);
      await page.context().addCookies(
        [...cookies].map(([name, value]) => ({ name, value, url: baseURL })),
      );
      await page.setExtraHTTPHeaders(Object.fromEntries(headers));
    }
  } catch (error) {
    await opened[Symbol.asyncDispose]();
    throw error;
  }
  return opened;
}

export class TestPage implements AsyncDisposable {
  readonly #app: TestApp;
  readonly #page: Page;
  readonly #browser: Browser;
  readonly #server?: Server;

  constructor(app: TestApp, page: Page, browser: Browser, server?: Server) {
    this.#app = app;
    this.#page = page;
    this.#browser = browser;
    this.#server = server;
  }

  async visit(path: string): Promise<void> {
    const response = await this.#page.goto(path);
    const isThere = response?.ok() &&
      new URL(this.#page.url()).pathname === new URL(path, this.#page.url()).pathname;
    if (!isThere) {
      throw new Error(
        `Expected the page ${path}, and got ${response?.status()} at ${this.#page.url()}`,
      );
    }
  }

  /** Fills in each control, which must have a label, and presses the form's button. */
  async submit(values: Record<string, unknown>): Promise<Changes> {
    for (const [name, value] of Object.entries(values)) {
      if (await this.#labelOf(name) === "") {
        throw new Error(`Expected a label for the control ${name}`);
      }
      await this.#fill(name, value);
    }
    const form = this.#page.locator("form", { has: this.#controls(Object.keys(values)[0]) });
    const before = await this.#app.rows();
    const answered = this.#page.waitForResponse((response) =>
      response.request().method() !== "GET"
    );
    await Promise.all([
      answered,
      form.locator("button:not([type=button], [type=reset]), input[type=submit]").first().click(),
    ]);
    await this.#page.waitForLoadState();
    const summary = `The form was answered with ${(await answered).status()}`;
    return { summary, before, after: await this.#app.rows(), settings: this.#app.settings };
  }

  async assertLabels(labels: Record<string, string>): Promise<void> {
    for (const [name, wanted] of Object.entries(labels)) {
      const label = await this.#labelOf(name);
      if (!label.includes(wanted)) {
        throw new Error(`Expected the label "${wanted}" for ${name}, and got "${label}"`);
      }
    }
  }

  /** An edit form starts with what is stored. */
  async assertFilledIn(row: Untyped, names: string[]): Promise<void> {
    for (const name of names) {
      const held: string[] = await this.#controls(name).evaluateAll((controls: Untyped[]) =>
        controls.flatMap((control) => {
          if (control.selectedOptions) {
            return [...control.selectedOptions].map((option: Untyped) => option.value);
          }
          return ["checkbox", "radio"].includes(control.type) && !control.checked
            ? []
            : [control.value];
        })
      );
      const type = await this.#typeOf(name);
      const stored = row[name];
      const isRight = type === "checkbox" && await this.#controls(name).count() === 1
        ? isSameValue(stored, held.length > 0)
        : held.join() === controlText(stored) || isSameValue(stored, held) ||
          (type === "datetime-local" && isSameValue(stored, new Date(`${held[0]}Z`)));
      if (!isRight) {
        throw new Error(`Expected ${name} to start as "${controlText(stored)}", and got "${held}"`);
      }
    }
  }

  async assertText(text: string): Promise<void> {
    await this.#page.getByText(text).first().waitFor().catch(() => {
      throw new Error(`Expected the page at ${this.#page.url()} to say "${text}"`);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#browser.close();
    if (this.#server) await closeServer(this.#server);
  }

  #controls(name: string): Locator {
    return this.#page.locator(
      `:is(input, select, textarea)[name=${JSON.stringify(name)}]:not([type=hidden])`,
    );
  }

  async #typeOf(name: string): Promise<string> {
    if (await this.#controls(name).count() === 0) {
      throw new Error(`Expected a control named ${name} at ${this.#page.url()}`);
    }
    return await this.#controls(name).first().evaluate((control: Untyped) => control.type);
  }

  async #labelOf(name: string): Promise<string> {
    await this.#typeOf(name);
    return await this.#controls(name).first().evaluate((control: Untyped) => {
      const labels = [...control.labels, ...control.ariaLabelledByElements ?? []];
      // A label may wrap its control, whose options are no part of it.
      const textOf = (label: Untyped): string => label.textContent.replace(control.textContent, "");
      return [control.ariaLabel ?? "", ...labels.map(textOf)].join(" ").trim();
    });
  }

  async #fill(name: string, value: unknown): Promise<void> {
    const controls = this.#controls(name);
    const type = await this.#typeOf(name);
    const texts = [value].flat().map(controlText);
    if (value instanceof File) {
      await controls.setInputFiles({
        name: value.name,
        mimeType: value.type,
        buffer: Buffer.from(await value.arrayBuffer()),
      });
    } else if (type.startsWith("select")) {
      await controls.selectOption(texts.map((text) => ({ value: text })));
    } else if (type === "checkbox" || type === "radio") {
      for (const control of await controls.all()) {
        const isWanted = typeof value === "boolean" && type === "checkbox"
          ? value
          : texts.includes(await control.inputValue());
        if (isWanted || type === "checkbox") await control.setChecked(isWanted);
      }
    } else {
      await controls.fill(texts.join());
    }
  }
}
