export interface Stay {
  status: "held" | "confirmed" | "checkedIn" | "cancelled";
  keyIssued: boolean;
}

export function newStay(): Stay {
  return { status: "held", keyIssued: false };
}

export function advance(stay: Stay, event: "confirm" | "checkIn" | "cancel"): Stay {
  const { status } = stay;
  if (event === "confirm" && status === "held") return { ...stay, status: "confirmed" };
  if (event === "checkIn" && status === "confirmed") {
    return { status: "checkedIn", keyIssued: true };
  }
  if (event === "cancel" && (status === "held" || status === "confirmed")) {
    return { ...stay, status: "cancelled" };
  }
  throw new Error(`Cannot ${event} a stay that is ${status}`);
}
