import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { runJob } from "../../src/covering/job.ts";
import { readPict } from "../../src/sources/pict/read_pict.ts";
import { pictCaseModel } from "../../src/suggest/pict_cases.ts";
import { allRows, SEEDED } from "../support/models.ts";
import { project } from "../support/project.ts";

function rows(text, { strength, ...options } = {}) {
  const model = pictCaseModel(readPict(text, "m.pict", options), strength);
  return runJob(model.solve([], { effort: "fast" })).rows.map((row) =>
    row.map((cell) => cell.text).join(" ")
  ).sort();
}
const every = (text, options) => rows(text, { strength: "all", ...options });

Deno.test("reads each kind of rule", () => {
  const model = "N: 1, 2.5, 10\nT: ab | alias, Abc, b\n";
  const cases = {
    'NOT [N] = 1 AND [T] = "B";': ["10 b", "2.5 b"],
    'not ([n] > 1 or [t] like "a?*");': ["1 b"],
    'IF [N] IN {1, 2.5} THEN [T] = "b" ELSE [T] NOT IN {"b", "ab"};': ["1 b", "10 Abc", "2.5 b"],
    '[N]=1and[T]<"b"AND[T] NOT LIKE "??"; # not a comment': undefined,
    '[N] = 1 AND [T] = "b" OR\n# a comment\n[N] >= 1e1 AND [T] = "abc";': ["1 b", "10 Abc"],
  };
  for (const [rule, expected] of Object.entries(cases)) {
    if (expected) assert.deepEqual(every(model + rule), expected, rule);
    else assert.throws(() => every(model + rule), { code: "invalid_model" });
  }
  assert.deepEqual(every("A: 1, 2\nB: <A>, 3\n[A] >= [B];"), ["1 1", "2 1", "2 2"]);
  assert.deepEqual(every('A: x, X\n[A] = "X";', { caseSensitive: true }), ["X"]);
  assert.deepEqual(
    every("A;a/b;!c\nB: d", { separator: ";", aliasSeparator: "/", negativePrefix: "!" }),
    ["!c d", "a d"],
  );
});

Deno.test("random rules allow exactly the rows that evaluating them does", async () => {
  const term = fc.tuple(
    fc.nat(3),
    fc.constantFrom("=", "<>", "<", ">="),
    fc.oneof(fc.nat(2), fc.nat(2).map((step) => ({ step }))),
  )
    .map(([a, relation, b]) => {
      const [text, code] = typeof b === "number"
        ? [b, b]
        : [`[P${(a + b.step + 1) % 4}]`, `r[${(a + b.step + 1) % 4}]`];
      return [
        `[P${a}] ${relation} ${text}`,
        `r[${a}] ${{ "=": "===", "<>": "!==" }[relation] ?? relation} ${code}`,
      ];
    });
  const { predicate } = fc.letrec((tie) => ({
    predicate: fc.oneof(
      { maxDepth: 4, depthSize: "large" },
      term,
      tie("predicate").map(([text, code]) => [`NOT (${text})`, `!(${code})`]),
      fc.tuple(
        fc.constantFrom(["AND", "&&"], ["OR", "||"]),
        fc.array(tie("predicate"), { minLength: 2, maxLength: 4 }),
      )
        .map(([join, parts]) =>
          [0, 1].map((side) => `(${parts.map((part) => part[side]).join(` ${join[side]} `)})`)
        ),
    ),
  }));
  await fc.assert(
    fc.property(predicate, ([text, code]) => {
      const expected = allRows([3, 3, 3, 3]).filter(new Function("r", `return ${code}`)).map((
        row,
      ) => row.join(" "));
      const model = `${[0, 1, 2, 3].map((at) => `P${at}: 0, 1, 2\n`).join("")}${text};`;
      if (expected.length > 0) assert.deepEqual(every(model), expected);
      else assert.throws(() => every(model), { code: "unsatisfiable_combinations" });
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

Deno.test("a rule with 2^40 ways to break is read at once", () => {
  const names = [...Array(40).keys()];
  const text = names.map((at) => `A${at}: 0, 1\nB${at}: 0, 1\n`).join("") +
    names.map((at) => `[A${at}] = 1 AND [B${at}] = 1`).join(" OR ") + ";";
  assert.ok(rows(text).every((row) => /^(. . )*1 1/.test(row)));
});

Deno.test("negatives come one to a row, and mask no valid pair", () => {
  const model = "A: ~-1, 0, 1\nB: ~-1, 0, 1\n";
  assert.deepEqual(rows(model), ["0 0", "0 1", "0 ~-1", "1 0", "1 1", "1 ~-1", "~-1 0", "~-1 1"]);
  assert.equal(rows(model, { strength: 1 }).join().match(/~/g).length, 2);
  assert.deepEqual(
    rows(`${model}IF IsNegative() THEN [A] = 0 OR [B] = 0;`).filter((row) => row.includes("~")),
    ["0 ~-1", "~-1 0"],
  );
});

Deno.test("sub-models, weights, aliases and results", () => {
  const five = [..."ABCDE"].map((name) => `${name}: 0, 1\n`).join("");
  assert.equal(new Set(rows(`${five}{ A, B, C } @ 3`).map((row) => row.slice(0, 5))).size, 8);
  assert.equal(rows("A: 0, 1, 2\nB: 0, 1, 2\n{ A, B } @ 1").length, 3);
  const wide = `N: ${[...Array(40).keys()]}\n`;
  assert.ok(
    rows(`${wide}W: rare, often (50)`, { strength: 1 }).filter((row) => row.endsWith("often"))
      .length > 33,
  );
  assert.deepEqual(rows("A: x | y\nB: 1, 2").map((row) => row[0]), ["x", "y"]);
  assert.deepEqual(rows('A: 1, 2\n$R: ok, bad\nIF [A] = 1 THEN [$R] = "ok";'), ["1 ok", "2 ?"]);
});

Deno.test("a malformed model is refused with its line and column", () => {
  const head = "A: 1, 2\nB: x, y\n";
  const cases = [
    ['IF [A] = 1 [B] = "x";', 3, 12],
    ['\n  [A] = "1";', 4, 9],
    ["[A] = 1", 3, 8],
    ["[A] != 1;", 3, 5],
    ["[A] = [B];", 3, 7],
    ['[B] = "\\q";', 3, 8],
    ["  a: 3", 3, 3],
    ["{ A, B } @ 3", 3, 1],
    ["oops", 3, 1],
    ["[A] = 1;\n[A] = 2;", 3, 1],
    [`${"(".repeat(5000)}[A] = 1;`, 3, 201],
  ];
  for (const [text, line, column] of cases) {
    assert.throws(
      () => rows(head + text),
      (
        { diagnostic: { source } },
      ) => (assert.deepEqual([source.line, source.column], [line, column], text), true),
    );
  }
});

Deno.test("the command reads files as Windows saves them, and keeps seed rows", async () => {
  using p = project({
    "模型.txt":
      '\uFEFFЦвет: красный, синий\r\nN, 1, 2\r\nIF [цвет] = "СИНИЙ" THEN [N] = 2;\r\n[N] <> 3;',
    "seeds.csv": "\uFEFFn;Цвет\r\n\r\n 1 ;\r\n",
    "bad.csv": "N,Цвет\n2,синий\n1,синий\n",
  });
  const { code, out, err } = await p.run("cases", "模型.txt", "--seed-rows", "seeds.csv");
  assert.deepEqual([code, out.split("\n").slice(0, 2), out.split("\n").length], [0, [
    "Цвет\tN",
    "красный\t1",
  ], 5]);
  assert.match(err, /warning\[unknown_value\][^]*模型.txt:4:/);
  assert.match(
    (await p.run("cases", "模型.txt", "--seed-rows", "bad.csv")).err,
    /invalid_seed_row[^]*bad.csv:3/,
  );
});

Deno.test("the first rule may be a bare sign test", () => {
  assert.deepEqual(every('A: 1, ~2\nB: x, y\nIsPositive(A) OR [B] = "x";'), ["1 x", "1 y", "~2 x"]);
});

Deno.test("a slip that would weaken the suite is an error", () => {
  const head = "Disk: NTFS, FAT32 | vfat\nSize: 1, 2\nMode: a, b\n";
  const slips = [
    ['IF [Disk] = "NFTS" THEN [Size] = 1;', "unknown_value", /Did you mean "NTFS"/],
    ['IF [Disk] IN {"FAT23"} THEN [Size] = 1;', "unknown_value", /Did you mean "FAT32"/],
    ['IF [Disk] = "vfat" THEN [Size] = 1;', "unknown_value", /alias, so write "FAT32"/],
    ["{ Disk, Szie, Mode } @ 3", "unknown_parameter", /Did you mean "Size"/],
  ];
  for (const [line, code, message] of slips) {
    assert.throws(() => rows(head + line), { code, message }, line);
  }
  // These values are unlike any on the list, so the rules only have nothing to apply to.
  assert.equal(rows(`${head}[Disk] <> "ext4"; [Size] <> 3; [Mode] <> "c";`).length, 4);
});
