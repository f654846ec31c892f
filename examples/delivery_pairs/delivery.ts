/** The rules: expedited delivery takes one day instead of five, and `notify` sends a text. */
export function deliver(
  { expedited = false, notify = false } = {},
): { days: number; text: boolean } {
  // The fault: an expedited delivery never sends its text.
  return expedited ? { days: 1, text: false } : { days: 5, text: notify };
}
