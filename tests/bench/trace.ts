import { project } from "../support/project.ts";
import { row, specproof, timeEach } from "./measure.ts";

async function measure(count) {
  using p = project();
  await p.run("trace", "init");
  const files = {
    "specproof.trace.ts": p.read("specproof.trace.ts").replace(
      "implementation: []",
      'implementation: ["src"]',
    ),
  };
  const registry = { units: {}, bindings: {}, tests: {} };
  const fixture = (await p.run("trace", "scaffold", "fixture", "FIX")).out;
  for (let n = 0; n < count; n++) {
    const [unit, document] = [Math.floor(n / 3), `requirements/${Math.floor(n / 30)}.md`];
    files[document] = `${
      files[document] ?? "# Topic\n"
    }\n## R${n}@1 Title\n\nSome words of rationale.\n\n- R${n}.A@1 must: be so.\n`;
    files[`fixtures/${n}.md`] = `${
      fixture.replace("FIX", `F${n}`)
    }\n## Instrumentation\n\n\`\`\`ts specproof-test\nconst f = new Fixture();\nf.given_a();\nf.when_b();\nf.then_result();\n\`\`\`\n`;
    files[`src/${unit}.ts`] =
      files[`bindings/${unit}.ts`] =
        `export class Fixture { given_a() {} when_b() {} then_result() {} }\n`;
    (registry.units[`U${unit}@1`] ??= { sources: [`src/${unit}.ts`], realizes: [] }).realizes.push(
      `R${n}.A@1`,
    );
    registry.bindings[`B${unit}@1`] = { source: `bindings/${unit}.ts` };
    registry.tests[`T${n}@1`] = {
      fixture: `F${n}@1`,
      suite: "unit",
      boundary: `U${unit}@1`,
      binding: `B${unit}@1`,
      claims: { result: `R${n}.A@1` },
    };
  }
  p.write({ ...files, "trace.json": registry });
  for (const action of ["sync", "generate"]) await p.run("trace", action);
  return await timeEach(
    p,
    [specproof("trace", "gate"), specproof("trace", "status")],
    count > 3000 ? 1 : 5,
  );
}

const [usual, tenfold] = [await measure(3000), await measure(30_000)];
["gate", "status"].forEach((name, at) => {
  row(
    `${name}: 3,000 requirements and fixtures, 1,000 sources`,
    `${usual[at].toFixed(0)} ms`,
    "1 s",
  );
  row("  ten times that", `${(tenfold[at] / usual[at]).toFixed(1)}x`, "12x");
});
