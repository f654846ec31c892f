import assert from "node:assert/strict";
import { admit } from "../src/club.ts";

export class Fixture {
  #roll: string[] = [];
  #admitted: string[] = [];

  given_an_empty_roll(): void {
    this.#roll = [];
  }

  when_people_apply(ages: Record<string, number>): void {
    this.#admitted = Object.keys(ages).filter((name) => admit(this.#roll, name, ages[name]));
  }

  then_adult_admitted(name: string): void {
    assert.ok(this.#admitted.includes(name));
  }

  forbid_minor_on_roll(name: string): void {
    assert.ok(!this.#roll.includes(name));
  }
}
