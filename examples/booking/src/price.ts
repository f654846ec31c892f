const NIGHTLY = { single: 80, double: 120, suite: 200 };

/** The price of a stay, in euros. */
export function price(
  nights: number,
  room: keyof typeof NIGHTLY,
  options: { member?: boolean } = {},
): number {
  if (nights < 1 || nights > 28) throw new RangeError("A stay is 1 to 28 nights");
  if (room === "suite" && nights < 2) throw new Error("A suite takes two nights or more");
  const charged = nights >= 7 ? nights - 1 : nights;
  return charged * (NIGHTLY[room] - (options.member ? 10 : 0));
}
