import { define, integer } from "@specproof/core";

// Nobody decided what people of 65 and over pay. `specproof check` says so.
export default define("./fare.ts:fare", {
  inputs: {
    age: integer(0, 120, { partitions: { child: [0, 17], adult: [18, 64] }, allowGaps: false }),
  },
});
