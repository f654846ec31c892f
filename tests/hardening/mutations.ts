import * as fc from "npm:fast-check@5";

const place = fc.noBias(fc.nat({ max: 2 ** 30 }));
const MARKS = [
  ..."\"'`[]{}()<>,;:|~#@=\\/*-.$ \t\r\n\0\ufeff\u00a0é😀",
  "```",
  "1e999",
  "__proto__",
  "9".repeat(30),
];

/** One of the texts, after a few cuts, copies and insertions. */
export function damagedText(...texts) {
  const edit = fc.tuple(place, fc.nat({ max: 12 }), fc.oneof(fc.constantFrom("", ...MARKS), place));
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 4 })).map((
    [text, edits],
  ) =>
    edits.reduce((now, [start, cut, insert]) => {
      const at = start % (now.length + 1);
      const from = insert % text.length;
      return now.slice(0, at) +
        (typeof insert === "string" ? insert : text.slice(from, from + 12)) + now.slice(at + cut);
    }, text)
  );
}

const VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  0.5,
  1e300,
  "",
  "x",
  "__proto__",
  [],
  [[]],
  [null],
  {},
  { kind: "x" },
];

/** One of the documents, with a few parts removed, or replaced by odd values or by other parts. */
export function damagedData(...documents) {
  const edit = fc.tuple(place, fc.oneof(fc.constantFrom(...VALUES).map((value) => [value]), place));
  return fc.tuple(fc.constantFrom(...documents), fc.array(edit, { minLength: 1, maxLength: 2 }))
    .map(([document, edits]) => {
      const copy = JSON.parse(JSON.stringify(document));
      const slots = slotsOf(copy);
      for (const [at, change] of edits) {
        const [holder, key] = slots[at % slots.length];
        const [giver, name] = Array.isArray(change) ? [change, 0] : slots[change % slots.length];
        holder[key] = structuredClone(giver[name]);
      }
      return JSON.stringify(copy);
    });
}

function slotsOf(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}
