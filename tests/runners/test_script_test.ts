import assert from "node:assert/strict";
import { runnerInScript } from "../../src/runners/test_script.ts";

Deno.test("a test script's variables and Node flags reach the runner", () => {
  const flag = "--experimental-vm-modules";
  const scripts = [
    [`NODE_ENV=test node ${flag} node_modules/jest/bin/jest.js`, {
      NODE_ENV: "test",
      NODE_OPTIONS: flag,
    }],
    [`cross-env NODE_OPTIONS="${flag} --no-warnings" jest`, {
      NODE_OPTIONS: `${flag} --no-warnings`,
    }],
    [`NODE_OPTIONS=--no-warnings node ${flag} jest.js`, { NODE_OPTIONS: `--no-warnings ${flag}` }],
    ["E2E=1 BIN=tools/vitest jest", { E2E: "1", BIN: "tools/vitest" }],
    ["TZ=UTC CI=0 npm run unit", { TZ: "UTC", CI: "1" }],
  ];
  for (const [test, scriptEnv] of scripts) {
    const found = runnerInScript({ test, unit: "CI=1 jest" }, "test");
    assert.deepEqual(found, { name: "jest", scriptArgs: [], scriptEnv }, test);
  }
});

Deno.test("quotes are taken off inside an argument", () => {
  const { scriptArgs } = runnerInScript({ test: `vitest run --exclude="**/a b/**" 'x y'` }, "test");
  assert.deepEqual(scriptArgs, ["run", "--exclude=**/a b/**", "x y"]);
});
