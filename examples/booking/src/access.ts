export interface User {
  id: number;
  role: "guest" | "clerk";
}

export function canView(user: User, booking: { guestId: number }): boolean {
  return user.role === "clerk" || booking.guestId === user.id;
}

export function visibleBookings<Booking extends { guestId: number }>(
  user: User,
  bookings: Booking[],
): Booking[] {
  return user.role === "clerk" ? bookings : bookings.filter(({ guestId }) => guestId === user.id);
}
