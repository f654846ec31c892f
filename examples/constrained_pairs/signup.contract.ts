import { boolean, define, inPartition, integer, oneOf } from "@specproof/core";

export default define("./signup.ts:register", {
  inputs: {
    age: integer(0, 120, {
      partitions: { minor: [0, 17], adult: [18, 120] },
      allowGaps: false,
      allowOverlaps: false,
    }),
    account: oneOf(["personal", "business"]),
    "options.notify": boolean({ default: false }),
  },
  combinations: {
    inputs: ["age", "account", "options.notify"],
    forbid: [{
      when: { age: inPartition("minor"), account: "business" },
      because: "Minors cannot open a business account",
    }],
  },
});
