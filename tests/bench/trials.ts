// For how many real bugs `try --against` shows a call that the fix changed. See fixed_bugs.ts.
import { differsAfterFix, fixedBugs } from "./fixed_bugs.ts";
import { row } from "./measure.ts";

let [total, reached] = [0, 0];
for await (const bug of fixedBugs()) {
  const own = ["--infer", bug.file, "--against", bug.fix_commit];
  const { findings = [], trial_count } =
    (await bug.before.json("try", ...own, "--", "-A", "--no-check", bug.test_file)).json;
  let found;
  for (const { symptom, script, call } of findings) {
    if (!found && symptom === "changed" && await differsAfterFix(script, bug)) found = call;
  }
  total++;
  if (found) reached++;
  console.log(
    `  ${bug.fix_commit} ${bug.target.padEnd(22)} ${
      found?.slice(0, 90) ?? `none in ${trial_count} calls`
    }`,
  );
}
row("bugs whose fix shows as a changed call", `${reached} of ${total}`, "16 of 27");
