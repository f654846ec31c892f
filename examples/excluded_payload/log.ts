export function logLine(payload: object, pretty = false): string {
  return JSON.stringify(payload, null, pretty ? 2 : 0);
}
