import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import config from "../../deno.json" with { type: "json" };
import { sha256 } from "../../src/diagnostics/sha256.ts";
import { inFolder, REPO } from "./project.ts";

/** A JSR on loopback that serves exactly the files which `deno publish` would send. */
export async function serveRegistry() {
  const built = await inFolder(REPO).deno(["task", "build"]);
  assert.equal(built.code, 0, built.text);
  const { code, text } = await inFolder(REPO).deno(["publish", "--dry-run", "--allow-dirty"]);
  assert.equal(code, 0, text);
  const files = new Map(
    [...text.matchAll(/^ +(file:\S+) \(/gm)].map(([, url]) => fileURLToPath(url))
      .map((
        path,
      ) => [`/${path.slice(REPO.length).replaceAll("\\", "/")}`, Deno.readFileSync(path)]),
  );
  const manifest = {};
  for (const [path, bytes] of files) {
    manifest[path] = { size: bytes.length, checksum: `sha256-${await sha256(bytes)}` };
  }
  const { name, version, exports } = config;
  const documents = {
    [`/${name}/meta.json`]: {
      scope: "specproof",
      name: "core",
      latest: version,
      versions: { [version]: { createdAt: "2020-01-01T00:00:00Z" } },
    },
    [`/${name}/${version}_meta.json`]: { manifest, exports },
  };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname } = new URL(request.url);
    if (pathname in documents) return Response.json(documents[pathname]);
    const bytes = files.get(pathname.replace(`/${name}/${version}`, ""));
    return new Response(bytes, {
      status: bytes ? 200 : 404,
      headers: { "content-type": "text/typescript" },
    });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    paths: [...files.keys()],
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
