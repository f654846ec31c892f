import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { copyOfExample } from "../support/project.ts";

const SAME = {
  "CRLF and a BOM": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, high byte first": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "stray spaces and empty rows": (text) => `\n${text.replaceAll("\n", "  \n")}\n \n`,
};
const REFUSED = {
  "a Windows code page": (text) => Buffer.from(`${text}é `, "latin1"),
};

Deno.test("files as people save them give the clean result, or name their encoding", async (t) => {
  using p = copyOfExample("requirements");
  await p.run("test", "--report", "saved.json");
  await p.run("baseline", "saved.json");
  p.write({
    "plain.json": {
      target: "m.ts:f",
      inputs: { city: { kind: "values", values: ["Iași", "Köln"] } },
    },
    "m.pict": "Oraș: Iași, Köln\nB: 1, 2\n",
    "rows.csv": "Oraș;B\nKöln;2\n",
  });
  const READERS = {
    "src/club.contract.ts": "plan",
    "plain.json": "plan plain.json",
    "m.pict": "cases m.pict",
    "rows.csv": "cases m.pict --seed-rows rows.csv",
    "saved.json": "report saved.json",
    "specproof-baseline.json": "report saved.json --baseline specproof-baseline.json",
    "requirements/membership.md": "trace gate",
    "trace.json": "trace gate",
  };
  for (const [name, line] of Object.entries(READERS)) {
    await t.step(name, async () => {
      const clean = p.read(name);
      const runWith = (content) => (p.write({ [name]: content }), p.run(...line.split(" ")));
      for (const [way, save] of Object.entries(REFUSED)) {
        const { code, text } = await runWith(save(clean));
        assert.ok(code > 0 && text.includes("is not UTF-8"), `${way}: ${text}`);
      }
      const results = [];
      for (const save of [...Object.values(SAME), String]) results.push(await runWith(save(clean)));
      for (const { code, text } of results) {
        assert.deepEqual([code, text], [0, results.at(-1).text]);
      }
    });
  }
});

Deno.test("seed rows may have Excel's sep line and a column of notes, but no misspelt column", async () => {
  using p = copyOfExample("age_policy");
  p.write({
    "m.pict": "Size: 1, 2\nKind: a, b\n",
    "notes.csv": "sep=;\nSize;Expected;Kind\n2;ok;b\n",
    "slip.csv": "Size,Knd\n2,b\n",
  });
  assert.match(
    (await p.run("cases", "m.pict", "--seed-rows", "notes.csv")).out,
    /^Size\tKind\n2\tb\n/,
  );
  assert.match(
    (await p.run("cases", "m.pict", "--seed-rows", "slip.csv")).err,
    /no "Knd". Did you mean "Kind"/,
  );
});

Deno.test("seed rows may have decomposed letters, and a decimal comma in a semicolon file", async () => {
  using p = copyOfExample("age_policy");
  p.write({
    "m.pict": "Zürich: Zürich, Bern\nRate: 1.5, 2\n",
    "rows.csv": "Zürich;Rate\nZürich;1,5\n".normalize("NFD"),
  });
  assert.match(
    (await p.run("cases", "m.pict", "--seed-rows", "rows.csv")).out,
    /^Zürich\tRate\nZürich\t1.5\n/,
  );
});

Deno.test("a PICT line with semicolons, or a rule with a misspelt parameter, is an error", async () => {
  using p = copyOfExample("age_policy");
  p.write({
    "semi.pict": "A: x; y; z\nB: 1; 2\n",
    "slip.pict": "Size: 1, 2\nB: 1, 2\n[Sise] <= [B];",
  });
  const [semi, slip] = [await p.run("cases", "semi.pict"), await p.run("cases", "slip.pict")];
  assert.deepEqual([semi.code, slip.code, slip.out], [2, 2, ""]);
  assert.match(semi.err, /--separator ';'/);
  assert.match(slip.err, /error\[unknown_parameter\].*Did you mean "Size"/);
  assert.equal((await p.run("cases", "semi.pict", "--separator", ";")).code, 0);
});

Deno.test("a misspelt value in a PICT rule is named", async () => {
  using p = copyOfExample("age_policy");
  p.write({ "m.pict": 'OS: Win, Mac\nApp: Edge, Safari\nIF [OS] = "Win" THEN [App] <> "Safar";' });
  assert.match(
    (await p.run("cases", "m.pict")).err,
    /no value "safar". Did you mean "Safari"\?\n +at m.pict:3/,
  );
});
