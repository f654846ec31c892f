/** The rule: a person is an adult from the age of 18. */
export function isAdult(age: number): boolean {
  return age >= 18;
}
