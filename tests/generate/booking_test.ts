import assert from "node:assert/strict";
import { copyOfExample, example } from "../support/project.ts";

Deno.test("the booking example is current, passes, and exercises its whole plan", async () => {
  const p = example("booking");
  const { code, json } = await p.json("generate", "--check");
  assert.deepEqual([code, json.problems, json.coverage_to_complete], [0, [], []]);
  const run = await p.run("test", "--criterion", "full-v1", "--fail-on-missing");
  assert.equal(run.code, 0, run.text);
  assert.match(run.text, new RegExp(`${json.test_count} passed[^]*\\(100%\\)`));
});

/** For each source file: the text that is replaced, and the fault that replaces it. */
const FAULTS = {
  price: [
    ["nights < 1 ", "nights < 0 "],
    ["nights < 1 ", "nights < 2 "],
    ["nights > 28", "nights > 27"],
    ["nights > 28", "nights > 29"],
    ["nights < 2)", "nights < 1)"],
    ["nights < 2)", "nights < 3)"],
    ["nights >= 7", "nights >= 6"],
    ["nights >= 7", "nights >= 8"],
    ["options.member ? 10", "options.member ? 0"],
  ],
  validate: [
    ...[[1, 40], [3, 40], [2, 39], [2, 41]].map((ends) => ["name, 2, 40", `name, ${ends}`]),
    ...[[17, 120], [19, 120], [18, 119], [18, 121]].map((ends) => ["age, 18, 120", `age, ${ends}`]),
    ...[[-1, 9], [1, 9], [0, 8], [0, 10]].map((ends) => ["floor, 0, 9", `floor, ${ends}`]),
    ...[[0, 60], [2, 60], [1, 59], [1, 61]].map((ends) => ["company, 1, 60", `company, ${ends}`]),
    ["beds, 1,", "beds, 0,"],
    ["beds, 1,", "beds, 2,"],
    ...["2 : 4", "1 : 3", "1 : 5"].map((most) => ["1 : 4", most]),
    ["arrival >= today", "arrival > today"],
    ["arrival >= today", "true"],
    ["departure > arrival", "departure >= arrival"],
    [' && name !== "admin"', ""],
    ['payment !== "invoice"', "true"],
    ["/^[A-Z]", "/[A-Z]"],
    ["{2}$/", "{2}/"],
    ["value.trim()", "value"],
    [".toLowerCase()", ""],
    ["Number.isInteger(value)", 'typeof value === "number"'],
  ],
  store: [
    ['["door", "floor"]', '["door"]'],
    ['Guest: ["email"], ', ""],
    ["roomId === id", "false"],
    ["guestId !== id", "true"],
    ["guestId !== id", "false"],
    ["referrerId: null", "referrerId: id"],
  ],
  stay: [
    ['{ status: "held"', '{ status: "confirmed"'],
    ['status: "cancelled" }', 'status: "held" }'],
    ['status === "held" || status === "confirmed"', 'status !== "cancelled"'],
    ["keyIssued: true", "keyIssued: false"],
  ],
  access: [
    ["booking.guestId === user.id", "true"],
    ["=> guestId === user.id", "=> guestId <= user.id"],
    ['user.role === "clerk" ? bookings', "false ? bookings"],
  ],
};
const TESTS = { price: "price", stay: "advance", access: "can_view" };

for (const [module, faults] of Object.entries(FAULTS)) {
  Deno.test(`the generated tests catch ${faults.length} faults in ${module}.ts`, async () => {
    using p = copyOfExample("booking");
    const path = `src/${module}.ts`;
    const sound = p.read(path);
    const tests = `tests/generated/${TESTS[module] ?? "*_record"}_test.ts`;
    for (const [right, wrong] of faults) {
      assert.equal(sound.split(right).length, 2, right);
      p.write({ [path]: sound.replace(right, () => wrong) });
      const { text } = await p.deno(["test", "--no-check", "--fail-fast", tests]);
      assert.match(text, / \.\.\. FAILED/, `${right} became ${wrong}`);
    }
  });
}
