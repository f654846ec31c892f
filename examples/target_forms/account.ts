export class Account {
  constructor(readonly joint: boolean) {}

  static open(joint: boolean): Account {
    return new Account(joint);
  }

  close(force: boolean): boolean {
    return force || !this.joint;
  }
}

export function label(short: boolean): string {
  return short ? "Acct" : "Account";
}

export const fee = (express: boolean): number => express ? 9 : 4;

export default async function balance(pending: boolean): Promise<number> {
  return await Promise.resolve(pending ? 90 : 100);
}
