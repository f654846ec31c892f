type Row = Record<string, unknown>;
type Result = { value: Row } | { issues: { field: string }[] };

function result(value: Row, validity: Record<string, boolean>): Result {
  const issues = Object.keys(validity).filter((key) => !validity[key]).map((field) => ({ field }));
  return issues.length > 0 ? { issues } : { value };
}

const isWhole = (value: unknown, least: number, most = Infinity): boolean =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

const isText = (value: unknown, least: number, most: number): value is string =>
  typeof value === "string" && value.length >= least && value.length <= most;

const tidy = (value: unknown): unknown => typeof value === "string" ? value.trim() : value;

export function validateGuest(input: Row): Result {
  const name = tidy(input.name);
  const email = typeof input.email === "string" ? input.email.toLowerCase() : input.email;
  return result({ ...input, name, email }, {
    name: isText(name, 2, 40) && name !== "admin",
    email: typeof email === "string" && /^[^@\s]+@[^@\s]+$/.test(email),
    age: input.age === undefined || isWhole(input.age, 18, 120),
  });
}

export function validateRoom(input: Row): Result {
  const { floor, door, kind, beds } = input;
  return result(input, {
    floor: isWhole(floor, 0, 9),
    door: typeof door === "string" && /^[A-Z]\d{2}$/.test(door),
    kind: kind === "single" || kind === "double" || kind === "suite",
    beds: isWhole(beds, 1, kind === "single" ? 1 : 4),
  });
}

export function validateBooking(input: Row): Result {
  const { guestId, roomId, referrerId, arrival, departure, payment, company } = input;
  const today = new Date().toISOString().slice(0, 10);
  return result(input, {
    guestId: isWhole(guestId, 1),
    roomId: isWhole(roomId, 1),
    referrerId: referrerId === null || isWhole(referrerId, 1),
    arrival: isDay(arrival) && arrival >= today,
    departure: isDay(departure) &&
      (typeof arrival !== "string" || departure > arrival),
    payment: payment === "card" || payment === "invoice",
    company: company === undefined ? payment !== "invoice" : isText(company, 1, 60),
  });
}

function isDay(value: unknown): value is string {
  return typeof value === "string" && new Date(value).toJSON()?.slice(0, 10) === value;
}
