import assert from "node:assert/strict";
import { traceGate, traceGenerate, traceStatus, traceSync } from "../../src/trace/mod.ts";
import { copyOfExample } from "./project.ts";

export const [DOC, FIXTURE, BINDING, SOURCE, REGISTRY, PROFILE, GENERATED, RECORD] = [
  "requirements/membership.md",
  "fixtures/eighteen.md",
  "bindings/club.ts",
  "src/club.ts",
  "trace.json",
  "specproof.trace.ts",
  "generated/unit_test.ts",
  ".specproof/trace/unit.json",
];

/** A project that uses trace, by default a copy of the example. */
export function traced(p = copyOfExample("requirements")) {
  const options = { cwd: p.folder };
  return {
    ...p,
    options,
    edit(path, from, to) {
      assert.ok(p.read(path).includes(from), `${path} lacks ${from}`);
      p.write({ [path]: p.read(path).replace(from, () => to) });
    },
    problems: async () => (await traceGate(options)).problems,
    repair: async () => [await traceSync(options), await traceGenerate(options)],
    first: async () => (await traceStatus(options)).tests[0],
    snapshot: () =>
      [DOC, FIXTURE, BINDING, SOURCE, REGISTRY, GENERATED, "trace.lock.json"].map((path) =>
        p.exists(path) && p.read(path)
      ),
  };
}
