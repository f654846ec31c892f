import { project } from "../support/project.ts";
import { row, specproof, timeEach } from "./measure.ts";

const declaration = (n) =>
  `record("Item${n}", { validator: "./m.ts:validate", store: "./m.ts:open", fields: {
    name: { type: "string", minLength: 2, maxLength: ${20 + n % 50}, normalize: ["trim"] },
    code: { type: "string", format: /^[A-Z]{2}\\d{${3 + n % 4}}$/, unique: true },
    kind: { values: ["a", "b", "c"] },
    count: { type: "integer", min: 0, max: ${100 + n} },
    starts: { type: "day" },
    ends: { type: "day", optional: true },
    ${n % 10 ? `parentId: { references: "Item${n - 1}", onDelete: "cascade" },` : ""}
  }, comparisons: [["ends", ">", "starts"]], conditions: [{ when: { kind: "a" }, rules: { ends: { required: true } } }] })`;

async function measure(count) {
  const files = Array.from({ length: count }, (_, n) => [
    `r${n}.contract.ts`,
    `import { record } from "@specproof/core/generate";\nexport default ${declaration(n)};`,
  ]);
  using p = project({
    "m.ts": "export function validate() {}\nexport function open() {}",
    ...Object.fromEntries(files),
  });
  const { json } = await p.json("generate");
  return [json.test_count, ...await timeEach(p, [specproof("generate")], count > 200 ? 1 : 5)];
}

const [[tests, usual], [, tenfold]] = [await measure(200), await measure(2000)];
row(`200 records, ${tests} tests`, `${usual.toFixed(0)} ms`, "2 s");
row("  ten times that", `${(tenfold / usual).toFixed(1)}x`);
