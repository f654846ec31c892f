// Asks the app which routes it has, and compares those with the declared ones. No route is called.
import { join } from "node:path";
import { quote } from "../../diagnostics/text.ts";
import { inScratchFolder } from "../../host/cache.ts";
import { runQuietly } from "../../host/child_process.ts";
import { Configs } from "../../host/config.ts";
import { flagOfLockCopy } from "../../host/module_graph.ts";
import { flagsOfNodeProject } from "../../host/node.ts";
import { urlOf } from "../../host/paths.ts";
import type { ListedRoutes } from "../context.ts";
import { targetOf } from "../inspect_targets.ts";

const MOST_MILLISECONDS = 20_000;
const ANSWER_MARK = "specproof routes ";

/** The app is opened in a process that cannot write, listen, connect or start another. */
export function listRoutes(store: string, open: string, root: string): Promise<ListedRoutes> {
  const valueCode = (id: string): string => {
    const { module, name } = targetOf(id);
    return `(await import(${quote(urlOf(join(root, module)))})).${name}`;
  };
  // Express lists only the routes of its own router, so an app with another mounted in it gives no list.
  const script = `
    const app = await ${valueCode(open)}(await ${valueCode(store)}());
    const layers = app.router?.stack;
    const ofExpress = layers?.flatMap(({ route }) =>
      route ? Object.keys(route.methods).map((method) => ({ method, path: route.path })) : []
    );
    const routes = Array.isArray(app.routes) ? app.routes : ofExpress;
    const textOf = (route) =>
      typeof route === "string" ? route : route.method.toUpperCase() + " " + route.path;
    const hasMountedRouter = layers?.some(({ handle }) => handle?.stack);
    const listed = routes && (app.routes || !hasMountedRouter) ? routes.map(textOf) : null;
    console.log(${quote(`\n${ANSWER_MARK}`)} + JSON.stringify(listed));
    Deno.exit();`;
  return inScratchFolder(root, async (scratch) => {
    const [config] = await new Configs().for(root);
    const flags = [
      "--no-check",
      "--no-prompt",
      "--allow-read",
      "--allow-env",
      "--allow-sys",
      flagOfLockCopy(root, scratch),
      ...await flagsOfNodeProject(root),
      ...config ? [`--config=${config.path}`] : [],
    ];
    const { stdout, stderr } = await runQuietly(["run", "--quiet", ...flags, "-"], {
      cwd: root,
      input: Promise.resolve(script),
      signal: AbortSignal.timeout(MOST_MILLISECONDS),
    });
    const answer = stdout.split("\n").findLast((line) => line.startsWith(ANSWER_MARK));
    if (answer === undefined) {
      const [, error = "it did not open"] =
        /^error: (?:Uncaught (?:\(in promise\) )?)?(\w*).*/m.exec(stderr) ?? [];
      return {
        failure: error === "NotCapable"
          ? "To open, the app needs a permission that listing its routes does not get."
          : `The app could not be opened to list its routes (${error}).`,
      };
    }
    const listed = JSON.parse(answer.slice(ANSWER_MARK.length));
    return listed ? { listed } : { failure: "The app does not list its routes." };
  });
}

/** Equal for routes that differ only in the names or patterns of their parameters. */
export function routeKey(route: string): string {
  return route.replace(/:\w+(\{.*?\}|\(.*?\))?/g, ":").replace(/(?<=.\/.+)\/$/, "");
}

/** Whether a listed route, which may end in a wildcard, could serve a declared one. */
export function isServed(declared: string, listed: string[]): boolean {
  const [method, path] = routeKey(declared).split(" ");
  return listed.map(routeKey).some((route) => {
    const [ownMethod, ownPath] = route.split(" ");
    if (ownPath.includes("*")) {
      return ownMethod === method && path.startsWith(ownPath.slice(0, ownPath.indexOf("*")));
    }
    return ownPath === path && ownMethod === method;
  });
}

/** Frameworks list their middleware as routes for every method. */
export function isMiddleware(route: string): boolean {
  return route.startsWith("ALL ");
}
