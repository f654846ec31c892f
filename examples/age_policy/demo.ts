// Plants an off-by-one in a copy of this example, and shows SpecProof leading to it. Then it lets
// `specproof try` loose on the example in ../pages.
import { join } from "node:path";

const folder = Deno.makeTempDirSync({ prefix: "age-policy-" });
const original = (name: string): string => Deno.readTextFileSync(new URL(name, import.meta.url));
const put = (name: string, text = original(name)): void =>
  Deno.writeTextFileSync(join(folder, name), text);

async function step(title: string, expectedStatus: number, command = ["test"]): Promise<void> {
  console.log(`\n%c== ${title}\n`, "font-weight: bold");
  const args = [
    "run",
    "-A",
    import.meta.resolve("../../cli.ts"),
    ...command,
    "--",
    "--no-check",
    "--hide-stacktraces",
  ];
  const { code } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).spawn().status;
  if (code !== expectedStatus) {
    throw new Error(`Expected exit status ${expectedStatus}, got ${code}`);
  }
}

try {
  put(
    "deno.json",
    JSON.stringify({ imports: { "@specproof/core": import.meta.resolve("../../mod.ts") } }),
  );
  put("age.contract.ts");
  put("age_test.ts");
  put("age.ts", original("age.ts").replace(">= 18", "> 18"));
  await step("1. isAdult says `age > 18`. The tests pass and run every line, but never try 18.", 0);
  put("boundary_test.ts");
  await step("2. The rule says that 18 is adult. A test of that covers every input, and fails.", 1);
  put("age.ts");
  await step("3. With `age >= 18`, every input is covered and the tests pass.", 0);
  for (const name of ["age.contract.ts", "age_test.ts", "boundary_test.ts"]) {
    Deno.removeSync(join(folder, name));
  }
  for (const name of ["pages.ts", "pages_test.ts"]) put(name, original(`../pages/${name}`));
  await step("4. With no contract at all, `try` makes the calls that the tests lack.", 1, [
    "try",
    "--infer",
    "pages.ts",
  ]);
} finally {
  Deno.removeSync(folder, { recursive: true });
}
