import { define, exclude, integer } from "@specproof/core";

export default define("./club.ts:admit", {
  inputs: {
    age: integer(0, 120, {
      partitions: { minor: [0, 17], adult: [18, 120] },
      cites: { minor: "AGE.MINOR@1", adult: "AGE.ADULT@1" },
    }),
  },
  otherInputs: exclude("No requirement depends on the roll or the name"),
});
