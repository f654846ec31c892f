import * as specproof from "@specproof/core";
import assert from "node:assert/strict";
import contract from "./log.contract.ts";
import { logLine } from "./log.ts";

// observe() works under plain `deno test`, with no flag or permission.
Deno.test(
  "writes compact and pretty lines",
  specproof.observe(contract, logLine, (logLine) => {
    assert.equal(logLine({ id: 1 }), '{"id":1}');
    assert.equal(logLine({ id: 1 }, true), '{\n  "id": 1\n}');
  }, { failOnMissing: true }),
);
