/** The rules: minors cannot open a business account, and a welcome mail goes out on request. */
export function register(
  age: number,
  account: "personal" | "business",
  options: { notify?: boolean } = {},
): { mails: number } {
  if (age < 18 && account === "business") {
    throw new RangeError("Minors cannot open a business account");
  }
  return { mails: options.notify ? 1 : 0 };
}
