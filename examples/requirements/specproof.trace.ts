// All that is particular to this repository. Its type is Profile, from @specproof/core/trace.
export default {
  requirements: ["requirements"],
  fixtures: "fixtures",
  bindings: "bindings",
  // Here every source needs an owner and no test is handwritten. Add one folder at a time.
  implementation: ["src"],
  generated: "generated",
  registry: "trace.json",
  lock: "trace.lock.json",
  identifier: /[A-Z][A-Z0-9]*([.-][A-Z0-9]+)*/,
  suites: { unit: { args: [] }, nightly: { ci: true } },
};
