import { define, integer } from "@specproof/core";

export default define("./age.ts:isAdult", {
  inputs: {
    age: integer(0, 120, {
      partitions: { minor: [0, 17], adult: [18, 120] },
      allowGaps: false,
      allowOverlaps: false,
    }),
  },
});
