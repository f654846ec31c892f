// Kills, races, full disks and closed pipes. They need a POSIX shell and ps.
import assert from "node:assert/strict";
import {
  CLI,
  codes,
  contract,
  copyOfExample,
  exec,
  FLAG,
  project,
  until,
} from "../support/project.ts";

const REPORT = ".specproof/coverage.json";
const ignore = Deno.build.os === "windows";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs a shell line in which `sp` is the command. */
const shell = (p, line) =>
  exec("bash", ["-c", `sp() { "$0" run -A "$CLI" "$@"; }; ${line}`, Deno.execPath()], {
    cwd: p.folder,
    env: { CLI },
  });

function isRunning(pid) {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "stat=", "-p", `${pid}`] }).outputSync();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

const childrenOf = async (pid) => (await exec("pgrep", ["-P", `${pid}`])).out.match(/\d+/g) ?? [];

async function killOutright(child) {
  child.kill("SIGKILL");
  await child.output();
}

Deno.test(
  "a command that is killed leaves no endless test or contract running",
  { ignore },
  async () => {
    using p = project({
      ...FLAG,
      "m_test.ts":
        `Deno.test("t", () => { Deno.writeTextFileSync("pid", String(Deno.pid)); for (;;); });`,
      "endless.ts": contract("for (;;);"),
    });
    for (const args of [["test", "--", "-A"], ["check", "endless.ts"]]) {
      const command = p.spawn(...args);
      let children = [];
      if (args[0] === "test") await until(() => p.exists("pid"));
      // The second child is the one that ends the first.
      while (children.length < 2) children = await childrenOf(command.pid);
      await killOutright(command);
      await until(() => !children.some(isRunning));
    }
    assert.equal(JSON.parse(p.read(REPORT)).completion, "running");
  },
);

Deno.test(
  "a kill at any moment leaves no report or record that claims too much",
  { ignore },
  async () => {
    using p = copyOfExample("requirements");
    const before = p.read("trace.lock.json");
    const start = performance.now();
    await p.run("trace", "test");
    const whole = performance.now() - start;
    const { calls } = JSON.parse(p.read(".specproof/trace/unit.coverage.json"));
    for (let step = 1; step <= 12; step++) {
      Deno.removeSync(p.path(".specproof/trace"), { recursive: true });
      Deno.mkdirSync(p.path(".specproof/trace"));
      const command = p.spawn("trace", "test");
      await pause(whole * step / 12);
      const victims = step % 2 ? [command.pid] : await childrenOf(command.pid);
      if (victims.length > 0) await exec("kill", ["-KILL", ...victims.map(String)]);
      await command.output();
      const report = p.exists(".specproof/trace/unit.coverage.json") &&
        JSON.parse(p.read(".specproof/trace/unit.coverage.json"));
      if (report?.integrity) assert.deepEqual([report.calls, report.tests_passed], [calls, true]);
      else if (report) {
        assert.deepEqual([report.missing_count, report.completion_percent], [
          0,
          null,
        ]);
      }
      if (p.exists(".specproof/trace/unit.json")) assert.equal(report.tests_passed, true);
    }
    assert.equal(p.read("trace.lock.json"), before);
    assert.equal((await p.run("trace", "test")).code, 0);
  },
);

Deno.test("runs at once in one project keep their own counts, and leave whole files", async () => {
  using p = copyOfExample("booking");
  Deno.removeSync(p.path("tests"), { recursive: true });
  const made = await Promise.all([1, 2, 3].map(() => p.run("generate")));
  assert.deepEqual(made.map(({ code }) => code), [0, 0, 0]);
  assert.equal((await p.run("generate", "--check")).code, 0);
  const runs = await Promise.all(
    ["price", "advance"].map((name) => p.test([], [`tests/generated/${name}_test.ts`])),
  );
  const called = runs.map(({ report }) =>
    Object.keys(report.calls).filter((target) => report.calls[target] > 0)
  );
  assert.deepEqual(called, [["src/price.ts:price"], ["src/stay.ts:advance"]]);
  const saved = JSON.parse(p.read(REPORT));
  assert.deepEqual(saved, runs.find(({ report }) => report.run_id === saved.run_id).report);
});

Deno.test(
  "a disk that fills up damages no file, and leaves no old report as current",
  { ignore },
  async () => {
    using p = copyOfExample("constrained_pairs");
    await p.run("test", "--criterion", "full-v1");
    await p.run("baseline");
    const baseline = p.read("specproof-baseline.json");
    const withRoom = (blocks, line) =>
      shell(p, `trap "" XFSZ; ulimit -f ${blocks}; sp ${line} --format json`);
    p.write({ "specproof-baseline.json": baseline.replace(/.*age=0.*\n/, "") });
    const edited = p.read("specproof-baseline.json");
    assert.deepEqual(codes((await withRoom(0, "baseline")).json.errors), ["io_error"]);
    assert.equal(p.read("specproof-baseline.json"), edited);
    for (const blocks of [0, 2]) {
      await p.run("test");
      const { code, json } = await withRoom(blocks, "test");
      assert.deepEqual([code, codes(json.errors)], [2, ["io_error"]]);
      assert.ok(!p.exists(REPORT) || !JSON.parse(p.read(REPORT)).integrity);
    }
    assert.equal((await exec("find", [p.folder, "-name", "*.tmp"])).out, "");
  },
);

Deno.test(
  "a closed or full output gives no stack trace, and no false report",
  { ignore },
  async () => {
    using p = project({ ...FLAG, "m.pict": "A: 1, 2\nB: 1, 2" });
    for (const line of ["cases m.pict", "plan --format json", "--help"]) {
      const closed = await shell(p, `set -o pipefail; sp ${line} | true`);
      assert.deepEqual([closed.code, closed.err], [0, ""], line);
      if (Deno.build.os !== "linux") continue;
      const full = await shell(p, `sp ${line} > /dev/full`);
      assert.equal(full.code, 2, line);
      assert.match(full.err, /^error\[io_error\]/, line);
      assert.doesNotMatch(full.err, /\n +at .*\(/, line);
    }
    for (const line of ["test | true", "test --format json 2>&1 | true"]) {
      await shell(p, `sp ${line}`);
      const report = JSON.parse(p.read(REPORT));
      assert.ok(!report.integrity || report.calls["m.ts:f"] === 1, line);
    }
  },
);
