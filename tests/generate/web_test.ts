// Request, query-count and browser tests. They need Chromium, which .ci/run installs.
import assert from "node:assert/strict";
import { codes, copyOfExample, IMPORTS, inFolder, project, REPO } from "../support/project.ts";
import { gapsOf } from "./support.ts";
import { FAULTS } from "./tracker_faults.ts";

const HAS_BROWSER = { ignore: !Deno.env.get("CHROMIUM") };
const GENERATED_TESTS = ["test", "-A", "--no-check", "--fail-fast"];
const WITHOUT_MISSING_ROUTE = "/^([^G]|GET .t)/";

function copyOfTracker() {
  const p = copyOfExample("tracker");
  p.write({
    "deno.json": {
      ...JSON.parse(p.read("deno.json")),
      imports: { ...IMPORTS, hono: "npm:hono@5", zod: "npm:zod@4" },
    },
  });
  return p;
}

/** Runs `job` while a text in a file is replaced. Spaces in the text match any layout. */
async function withFault(p, file, text, replacement, job) {
  const original = p.read(file);
  const pattern = new RegExp(
    text.trim().split(/\s+|(?<=[({])|(?=[)}])/).map(RegExp.escape).join(",?\\s*"),
  );
  assert.match(original, pattern);
  p.write({ [file]: original.replace(pattern, () => replacement) });
  try {
    await job();
  } finally {
    p.write({ [file]: original });
  }
}

async function assertCaught(p, name, ...args) {
  const { code, out, text } = await p.deno([...GENERATED_TESTS, ...args]);
  assert.ok(
    code === 1 && /\.\.\. FAILED/.test(out) && !out.includes("uncaught error"),
    `Not caught: ${name}\n${text.slice(-500)}`,
  );
}

Deno.test("the tracker verifies from at most 80 lines, with no gap", HAS_BROWSER, async () => {
  const tracker = inFolder(`${REPO}examples/tracker`);
  const { code, json, text } = await tracker.json("generate", "--verify", "--", "-A");
  assert.equal(code, 0, text);
  assert.deepEqual([json.verification.passed, gapsOf(json), json.behavior_to_write], [
    json.test_count,
    [],
    [],
  ]);
  assert.ok(
    (tracker.read("tracker.contract.ts") + tracker.read("testing.ts")).split("\n").length <= 80,
  );
});

Deno.test("the tracker's tests catch each of 30 faults", HAS_BROWSER, async () => {
  using p = copyOfTracker();
  assert.equal(FAULTS.length, 30);
  assert.equal((await p.deno(GENERATED_TESTS)).code, 0);
  const files = [...Deno.readDirSync(p.path("tests/generated"))].map(({ name }) =>
    `tests/generated/${name}`
  ).filter((name) => name.endsWith("_test.ts"));
  // One isolate for all files, with the slow browser tests last, keeps thirty runs short.
  const ordered = files.toSorted((a, b) => a.includes("browser") - b.includes("browser"));
  p.write({ "all.ts": ordered.map((name) => `import "./${name}";`).join("\n") });
  for (const [name, file, text, replacement] of FAULTS) {
    await withFault(p, file, text, replacement, () => assertCaught(p, name, "all.ts"));
  }
});

Deno.test("with no browser, a browser test fails with the remedy", async () => {
  using p = copyOfTracker();
  const { code, text } = await p.deno([
    ...GENERATED_TESTS,
    "tests/generated/registration_browser_test.ts",
  ], { env: { CHROMIUM: p.path("none") } });
  assert.equal(code, 1);
  assert.match(text, /Install Chromium or Chrome on PATH, or set CHROMIUM/);
});

Deno.test("an Express app with memberships, a picker, uploads, a counter and stored events", async () => {
  const fixture = inFolder(`${REPO}tests/fixtures/notes`);
  using p = project(
    Object.fromEntries(["notes.ts", "notes.contract.ts"].map((name) => [name, fixture.read(name)])),
  );
  const made = await p.json("generate");
  assert.equal(made.code, 0, made.text);
  assert.deepEqual(gapsOf(made.json), [
    "GET /health: The app lists this route, and nothing declares it.",
  ]);
  assert.deepEqual(made.json.behavior_to_write.map(({ target }) => target), ["GET /notes/:id"]);
  assert.equal((await p.deno(["lint", "tests/generated"])).code, 0);
  const verified = await p.json("generate", "--verify", "--", "-A");
  assert.equal(verified.code, 0, verified.text);
  assert.ok(verified.json.verification.expected_failures > 0);

  const faults = [
    ["tag_json_request", 'WHERE owner_id = ?"', 'WHERE ? > 0"'],
    ["tag_json_request", ".slice(0, 20)", ""],
    ["tag_json_request", '.replaceAll("\\0", "")', ""],
    [
      "tag_json_request",
      "name.toLowerCase().includes(text)",
      'new RegExp(text.replace("%", ".*").replace("_", "."), "i").test(name)',
    ],
    ["note_json_request", ".ownerId !== request.userId", ".ownerId < 0"],
    ["note_json_request", "readers <= store", "readers - 1 <= store"],
    ["note_json_request", "readers <= store", "readers < store"],
    ["note_json_request", "word.length <= 3", "true"],
    ["note_json_request", 'photo.type === "image/png"', "true"],
    ["note_json_request", "removePhoto ? null", "false ? null"],
    ["note_json_request", "note_count - 1", "note_count"],
    ["note_json_request", "membership ? 403 : 404", "403"],
    ["can_use", "WHERE user_id = ?", "WHERE ? > 0"],
    ["next", "sentAt.toJSON()", "null"],
  ];
  for (const [stem, text, replacement] of faults) {
    await withFault(
      p,
      "notes.ts",
      text,
      replacement,
      () =>
        assertCaught(p, text, "--filter", WITHOUT_MISSING_ROUTE, `tests/generated/${stem}_test.ts`),
    );
  }
});

Deno.test("a mistake in a resource is an error with its place and the nearest name", async () => {
  using p = copyOfTracker();
  const mistakes = [
    ['through("project.ownerId")', 'through("project.owneId")', /Project has no "owneId".*ownerId/],
    ["sets: { authorId:", "sets: { author:", /"author" is not a field of Task/],
    ['{ owner, role: "member" }', '{ owner, role: "membr" }', /"membr" is no value of User.role/],
    [
      "/projects/:projectId/tasks`",
      "/projects/:boardId/tasks`",
      /:boardId, which is no reference of Task/,
    ],
    ["./app.ts:createApp", "./app.ts:createAp", /createApp/],
  ];
  for (const [text, replacement, message] of mistakes) {
    await withFault(p, "tracker.contract.ts", text, replacement, async () => {
      const { code, json, err } = await p.json("generate");
      assert.equal(code, 2, text);
      assert.match(err, message);
      assert.equal(json.errors[0].source.path, "tracker.contract.ts", codes(json.errors).join());
    });
  }
});
