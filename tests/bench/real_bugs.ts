// How many real bugs one of a function's first ten suggestions reaches. See fixed_bugs.ts.
import { differsAfterFix, fixedBugs } from "./fixed_bugs.ts";
import { row } from "./measure.ts";

let [total, reached] = [0, 0];
for await (const bug of fixedBugs()) {
  await bug.before.run("test", "--infer", bug.file, "--", "-A", "--no-check", bug.test_file);
  const { suggestions = [] } = (await bug.before.json("suggest")).json;
  const isOfBug = ({ target }) =>
    [bug.target, `${bug.target}#constructor`].includes(target.split(":")[1]);
  const firstTen = suggestions.filter(isOfBug).slice(0, 10);
  let found;
  for (const { script, call } of firstTen) {
    if (!found && script && await differsAfterFix(script, bug)) found = call;
  }
  total++;
  if (found) reached++;
  console.log(
    `  ${bug.fix_commit} ${bug.target.padEnd(22)} ${
      found?.slice(0, 90) ?? `none of ${firstTen.length}`
    }`,
  );
}
row("bugs that a suggestion reaches", `${reached} of ${total}`, "a third");
