export function admit(roll: string[], name: string, age: number): boolean {
  if (age < 18) return false;
  roll.push(name);
  return true;
}
