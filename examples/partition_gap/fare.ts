export function fare(age: number): number {
  return age < 18 ? 5 : 10;
}
