// A finite field exists for each order that is a power of a prime. Its elements are polynomials in
// x, with coefficients modulo that prime. Here an element is a number, whose digits in base `prime`
// are the coefficients: in the field of order 9, the number 7 is 21 in base 3, and means 2x + 1.

/** A finite field, whose elements are the numbers below its order. */
export interface FiniteField {
  order: number;
  add(a: number, b: number): number;
  multiply(a: number, b: number): number;
  negate(a: number): number;
}

interface FieldSize {
  order: number;
  prime: number;
}

/** The smallest field with at least `least` elements. */
export function fieldOfAtLeast(least: number): FiniteField {
  for (let order = Math.max(2, least);; order++) {
    const prime = smallestPrimeFactor(order);
    if (isPowerOf(prime, order)) return fieldOf({ order, prime });
  }
}

function smallestPrimeFactor(number: number): number {
  let factor = 2;
  while (number % factor !== 0) factor++;
  return factor;
}

function isPowerOf(base: number, number: number): boolean {
  let power = base;
  while (power < number) power *= base;
  return power === number;
}

function fieldOf(size: FieldSize): FiniteField {
  const { order, prime } = size;
  const sums = new Int32Array(order * order);
  for (let a = 0; a < order; a++) {
    for (let b = 0; b < order; b++) sums[a * order + b] = addMultiple(a, b, 1, size);
  }
  // Every element but 0 is a power of x, so two are multiplied by adding their exponents.
  const powers = findGeneratingPowers(size);
  const exponents = new Int32Array(order);
  for (const [exponent, element] of powers.entries()) exponents[element] = exponent;
  return {
    order,
    add: (a, b) => sums[a * order + b],
    multiply(a, b): number {
      if (a === 0 || b === 0) return 0;
      return powers[(exponents[a] + exponents[b]) % (order - 1)];
    },
    negate: (a) => addMultiple(0, a, prime - 1, size),
  };
}

/** The polynomial `a + factor * b`, worked out one coefficient at a time. */
function addMultiple(a: number, b: number, factor: number, { order, prime }: FieldSize): number {
  let sum = 0;
  for (let place = 1; place < order; place *= prime) {
    // The higher digits are multiples of the prime, so the remainder drops them.
    const digit = (Math.floor(a / place) + factor * Math.floor(b / place)) % prime;
    sum += digit * place;
  }
  return sum;
}

/**
 * Multiplying by x can give a power of x that is too high for the digits, so some element has to
 * stand for that power. This tries each in turn, until the powers of x are all the non-zero
 * elements, and returns those powers.
 */
function findGeneratingPowers(size: FieldSize): number[] {
  for (let overflowValue = 1;; overflowValue++) {
    const powers = powersOfX(overflowValue, size);
    if (powers.length === size.order - 1) return powers;
  }
}

/** 1, x, x², … until they come back to 1, or until there are too many for that to happen. */
function powersOfX(overflowValue: number, size: FieldSize): number[] {
  const { order, prime } = size;
  const highestPlace = order / prime;
  const powers = [1];
  let element = 1;
  while (powers.length < order) {
    const overflowDigit = Math.floor(element / highestPlace);
    const shifted = (element % highestPlace) * prime;
    element = addMultiple(shifted, overflowValue, overflowDigit, size);
    if (element === 1) break;
    powers.push(element);
  }
  return powers;
}
