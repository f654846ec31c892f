/** A finite field, whose elements are the numbers below its order. */
export interface FiniteField {
  order: number;
  add(a: number, b: number): number;
  multiply(a: number, b: number): number;
  negate(a: number): number;
}

/** The smallest field with at least `least` elements. */
export function fieldOfAtLeast(least: number): FiniteField {
  for (let order = Math.max(2, least);; order++) {
    let prime = 2;
    while (order % prime !== 0) prime++;
    let power = prime;
    while (power < order) power *= prime;
    if (power === order) return fieldOf(order, prime);
  }
}

/** An element's digits in base `prime` are the coefficients of a polynomial. */
function fieldOf(order: number, prime: number): FiniteField {
  const addScaled = (a: number, b: number, factor: number): number => {
    let sum = 0;
    for (let unit = 1; unit < order; unit *= prime) {
      sum += ((a / unit | 0) + factor * (b / unit | 0)) % prime * unit;
    }
    return sum;
  };
  // Tries each rule for reducing the top power of x, until x generates every non-zero element.
  const top = order / prime;
  const powers = [1];
  for (let reduction = 1; powers.length < order - 1; reduction++) {
    powers.length = 1;
    for (let element = 1; powers.length < order;) {
      element = addScaled(element % top * prime, reduction, element / top | 0);
      if (element === 1) break;
      powers.push(element);
    }
    if (powers.length === order) powers.length = 1;
  }
  const logarithms: number[] = [];
  powers.forEach((element, exponent) => logarithms[element] = exponent);
  const sums = Int32Array.from(
    { length: order * order },
    (_, at) => addScaled(at / order | 0, at % order, 1),
  );
  return {
    order,
    add: (a, b) => sums[a * order + b],
    multiply: (a, b) => a && b && powers[(logarithms[a] + logarithms[b]) % (order - 1)],
    negate: (a) => addScaled(0, a, prime - 1),
  };
}
