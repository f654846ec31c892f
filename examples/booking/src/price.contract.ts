import { boolean, define, inPartition, integer, oneOf, outside } from "@specproof/core";

const TARIFF = { single: 80, double: 120, suite: 200 };
const rate = (room: keyof typeof TARIFF, member: boolean) => TARIFF[room] - (member ? 10 : 0);

export default define("./price.ts:price", {
  inputs: {
    nights: integer(1, 28, {
      partitions: { one: [1, 1], short: [2, 6], week: [7, 28] },
      allowGaps: false,
      allowOverlaps: false,
      outside: true,
    }),
    room: oneOf(["single", "double", "suite"]),
    "options.member": boolean({ default: false }),
  },
  combinations: { inputs: ["nights", "room", "options.member"], allAllowed: true },
  rules: [
    { when: { nights: outside() }, throws: RangeError, because: "A stay is 1 to 28 nights" },
    {
      when: { nights: inPartition("one"), room: "suite" },
      throws: "two nights",
      because: "A suite is not let for one night",
    },
    {
      when: { nights: inPartition("week") },
      inputs: ["nights", "room", "options.member"],
      returns: (stay) => (stay.nights - 1) * rate(stay.room, stay["options.member"]),
      because: "From a week on, one night is free",
    },
    {
      otherwise: true,
      inputs: ["nights", "room", "options.member"],
      returns: (stay) => stay.nights * rate(stay.room, stay["options.member"]),
      because: "Each night is at the tariff, less 10 for members",
    },
  ],
  complete: true,
});
