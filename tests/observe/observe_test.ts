import assert from "node:assert/strict";
import { boolean, define, exclude, observe, oneOf } from "../../mod.ts";
import { contract, project } from "../support/project.ts";

async function printed(test) {
  const log = console.log;
  let text = "";
  console.log = (line) => text += line;
  try {
    await test();
  } finally {
    console.log = log;
  }
  // deno-lint-ignore no-control-regex
  return text.replace(/\x1b\[\d+m/g, "").replace(/ +/g, " ");
}

const flag = (target) => define(target, { inputs: { flag: boolean() }, otherInputs: exclude("r") });

Deno.test("prints what was missed, and fails on it only when asked", async () => {
  const f = (flag) => flag;
  assert.match(
    await printed(observe(flag(f), f, (f) => f(true))),
    /1 call values 1\/2\n never passed flag=false/,
  );
  await assert.rejects(printed(observe(flag(f), f, (f) => f(true), { failOnMissing: true })), {
    code: "missing_inputs",
  });
  await assert.rejects(printed(observe(flag(f), f, () => f(true))), {
    code: "never_called",
    message: /hands to the test/,
  });
  const failure = new Error("own");
  await assert.rejects(
    printed(observe(flag(f), f, () => Promise.reject(failure))),
    (error) => error === failure,
  );
});

Deno.test("applies literal defaults and patterns, and calls a computed default unknown", async () => {
  const literal = ({ mode: [kind = "a"] = [], flag = true } = { flag: false }) => [kind, flag];
  const both = define(literal, { inputs: { kind: oneOf(["a", "b"]), flag: boolean() } });
  assert.match(
    await printed(observe(both, literal, (f) => [f(), f({ mode: ["b"] })])),
    /2 calls values 4\/4/,
  );
  const wait = (ms = 5_000, mask = 0xff) => ms & mask;
  assert.match(
    await printed(
      observe(
        define(wait, { inputs: { ms: oneOf([5000]), mask: oneOf([255]) } }),
        wait,
        (f) => f(),
      ),
    ),
    /2\/2/,
  );
  await assert.rejects(
    observe(
      define(wait, { inputs: { ms: oneOf([undefined]), mask: oneOf([1]) } }),
      wait,
      () => {},
    )(),
    { code: "invalid_default" },
  );
  let runs = 0;
  const computed = (flag = ++runs > 0) => flag;
  assert.match(
    await printed(observe(flag(computed), computed, (f) => [f(), f(false)])),
    /unknown flag=true/,
  );
  assert.equal(runs, 1);
  const pattern = ({ flag }) => flag;
  assert.match(
    await printed(observe(flag(pattern), pattern, (f) => [assert.throws(f), f({ flag: true })])),
    /1 call/,
  );
});

Deno.test("patches methods for the test only, and watches constructors", async () => {
  class Door {
    static #made = 0;
    #open;
    constructor(flag) {
      this.#open = flag;
    }
    static count(flag) {
      return flag && Door.#made === this.#made;
    }
    async close(flag) {
      return await (flag || super.toString() && this.#open);
    }
  }
  const { close } = Door.prototype;
  const door = new Door(true);
  for (const target of ["m.ts:Door#close", close]) {
    assert.match(
      await printed(
        observe(flag(target), Door, async () => [await door.close(true), await door.close(false)]),
      ),
      /2\/2/,
    );
    assert.equal(Door.prototype.close, close);
  }
  assert.match(
    await printed(observe(flag("m.ts:Door.count"), Door, () => Door.count(true))),
    /1 call/,
  );
  const built = observe(flag("m.ts:Door#constructor"), Door, (Observed) => {
    assert.ok(
      new Observed(true) instanceof Door &&
        new (class extends Observed {})(false) instanceof Observed,
    );
    assert.ok(Observed.count(true));
  });
  assert.match(await printed(built), /2 calls values 2\/2/);
  await assert.rejects(observe(flag("m.ts:Door#clse"), Door, () => {})(), {
    code: "target_not_found",
    message: /"close"/,
  });
});

Deno.test("names the nearest parameter, and refuses a function that has no text", async () => {
  const f = (flags) => flags;
  await assert.rejects(observe(flag(f), f, () => {})(), {
    code: "unknown_input",
    message: /"flags"/,
  });
  await assert.rejects(observe(flag("m.ts:f"), f.bind(null), () => {})(), {
    code: "unsupported_target",
  });
});

Deno.test("needs no permission, keeps types, and counts once under specproof test", async () => {
  using p = project({
    "m.ts": "export function f(o: { flag?: boolean }): number { return o.flag ? 1 : 0; }",
    "m.contract.ts": contract(
      `export default define("./m.ts:f", { inputs: { "o.flag": boolean({ default: false }) } });`,
    ),
    "m_test.ts":
      `import { observe } from "@specproof/core"; import { describe, it } from "node:test";
      import contract from "./m.contract.ts"; import { f } from "./m.ts";
      Deno.test("body", observe(contract, f, (f, t) => { const n: number = f({}); return [n, t.name]; }));
      Deno.test("step", async (t) => { await t.step("inner", observe(contract, f, (f) => f({ flag: true }))); });
      describe("bdd", () => { it("it", observe(contract, f, (f) => f({}))); });`,
  });
  const plain = await p.deno(["test"]);
  assert.equal(plain.code, 0, plain.text);
  assert.equal(plain.out.match(/1 call /g).length, 3);
  assert.deepEqual((await p.test()).report.calls, { "m.ts:f": 3 });
});

Deno.test("a class keeps its statics, and a frozen object or an unknown option is refused", async () => {
  class Plain {
    constructor(_on) {}
    static make(on) {
      return new this(on);
    }
  }
  class Private {
    static #count = 0;
    static Failure = class extends Error {};
    constructor(_on) {}
    static set count(value) {
      this.#count = value;
    }
    static read() {
      return this.#count;
    }
  }
  const inputs = { _on: oneOf([true]) };
  await observe(define(Plain, { inputs }), Plain, (Seen) => Seen.make(true), {
    failOnMissing: true,
  })();
  await observe(define(Private, { inputs }), Private, (Seen) => {
    Seen.count = 3;
    assert.deepEqual([Seen.read(), Seen.Failure, Seen.read], [3, Private.Failure, Seen.read]);
    new Seen(true);
  })();
  const frozen = Object.freeze({ m(_on) {} });
  await assert.rejects(observe(define("m.ts:frozen.m", { inputs }), frozen, () => {})(), {
    code: "unsupported_target",
  });
  assert.throws(
    () => observe(define(Plain, { inputs }), Plain, () => {}, { failOnMising: true }),
    /"failOnMissing"/,
  );
});
