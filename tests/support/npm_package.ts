import assert from "node:assert/strict";
import { exec, inFolder, REPO } from "./project.ts";

/** Builds the npm package inside a temporary project, and returns the path of its tarball. */
export async function packedTarball(build) {
  const repo = inFolder(REPO);
  const steps = [["task", "build"], ["run", "-A", ".tools/build_npm.ts", build.path("package")]];
  for (const args of steps) {
    const { code, text } = await repo.deno(args);
    assert.equal(code, 0, text);
  }
  const { out } = await exec("npm", ["pack", "--silent", "./package"], { cwd: build.folder });
  return build.path(out.trim());
}
