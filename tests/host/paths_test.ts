import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { isInside } from "../../src/host/paths.ts";

Deno.test("a path is inside a folder by the rules of its own system", () => {
  const inside = (path) => isInside("C:\\app", path, win32);
  assert.deepEqual(["C:\\app", "c:\\APP\\a.ts", "C:\\app\\..a"].map(inside), [true, true, true]);
  assert.deepEqual(["\\\\host\\share\\a.ts", "D:\\app", "C:\\apple"].map(inside), [
    false,
    false,
    false,
  ]);
  assert.equal(isInside("\\\\host\\share", "\\\\host\\share\\a.ts", win32), true);
  assert.equal(isInside("/app", "/app/C:/a.ts", posix), true);
});
