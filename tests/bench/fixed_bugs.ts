// The bugs that a checkout of denoland/std, named by STD, has fixed. BUGS names a table of them, with
// the columns fix_commit, parent, file, target and test_file.
import { exec, inFolder, project } from "../support/project.ts";

/** Each bug, with a checkout from before its fix and one from after. Both last until the next. */
export async function* fixedBugs() {
  const [header, ...lines] = Deno.readTextFileSync(Deno.env.get("BUGS")).trim().split("\n")
    .map((line) => line.split("\t"));
  using scratch = project();
  const [before, after] = ["before", "after"].map((name) => inFolder(scratch.path(name)));
  for (const { folder } of [before, after]) {
    await exec("git", ["clone", "--quiet", "--shared", Deno.env.get("STD"), folder]);
  }
  for (const cells of lines) {
    const bug = Object.fromEntries(header.map((name, index) => [name, cells[index]]));
    await exec("git", ["checkout", "--quiet", "--force", bug.parent], { cwd: before.folder });
    await exec("git", ["checkout", "--quiet", "--force", bug.fix_commit], { cwd: after.folder });
    yield { ...bug, before, after };
  }
}

const RUN_SCRIPT = `import call from "./call.ts";
  let outcome;
  try {
    let result = await call();
    if (result?.[Symbol.asyncIterator]) result = await Array.fromAsync(result);
    outcome = Deno.inspect(result, { depth: 9, strAbbreviateSize: 1e4 });
  } catch (error) {
    outcome = "throws " + error?.name;
  }
  console.log(outcome);
  Deno.exit();`;

/** Whether a script ends otherwise after the fix. One that varies by itself does not count. */
export async function differsAfterFix(script, { before, after }) {
  const outcomeIn = async (checkout) => {
    checkout.write({ "call.ts": script, "run_call.ts": RUN_SCRIPT });
    const args = ["run", "--no-check", "--no-lock", "--quiet", "run_call.ts"];
    const { code, out } = await checkout.deno(args, { signal: AbortSignal.timeout(2500) });
    return code === 0 ? out : "no result";
  };
  const [old, fixed] = await Promise.all([before, after].map(outcomeIn));
  return old !== fixed && old === await outcomeIn(before);
}
