type Row = Record<string, unknown> & { id: number };

const UNIQUE: Record<string, string[]> = { Guest: ["email"], Room: ["door", "floor"] };

/** An empty hotel, in memory. */
export function openHotel() {
  const tables: Record<string, Row[]> = { Guest: [], Room: [], Booking: [] };
  let lastId = 0;
  return {
    insert(record: string, values: Record<string, unknown>): Row {
      const key = UNIQUE[record];
      if (key && tables[record].some((row) => key.every((name) => row[name] === values[name]))) {
        throw Object.assign(new Error(`That ${key[0]} is taken`), { field: key[0] });
      }
      const row = { ...values, id: ++lastId };
      tables[record].push(row);
      return row;
    },
    find: (record: string, id: number) => tables[record].find((row) => row.id === id),
    delete(record: string, id: number): void {
      if (record === "Room" && tables.Booking.some(({ roomId }) => roomId === id)) {
        throw new Error("That room has bookings");
      }
      if (record === "Guest") {
        tables.Booking = tables.Booking.filter(({ guestId }) => guestId !== id)
          .map((row) => row.referrerId === id ? { ...row, referrerId: null } : row);
      }
      tables[record] = tables[record].filter((row) => row.id !== id);
    },
  };
}
