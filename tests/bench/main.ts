// `deno task bench [SECTION…]`. Every figure is a ratio or a difference within one run.
const SECTIONS = [
  "probe",
  "suite",
  "node_runners",
  "startup",
  "merge",
  "large_project",
  "trace",
  "generate",
  "interfaces",
  "covering",
];

for (const name of Deno.args.length > 0 ? Deno.args : SECTIONS) {
  console.log(`\n${name}`);
  await import(`./${name}.ts`);
}
