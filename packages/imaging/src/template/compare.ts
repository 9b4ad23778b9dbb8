export interface Moments {
  meanA: number;
  meanB: number;
  varianceA: number;
  varianceB: number;
  covariance: number;
}

/** Weighted statistics of two lists. All are zero when nothing has weight. */
export function moments(a: Float32Array, b: Float32Array, weights: Float32Array): Moments {
  let total = Number.MIN_VALUE;
  let sumA = 0;
  let sumB = 0;
  let sumAA = 0;
  let sumBB = 0;
  let sumAB = 0;
  for (let at = 0; at < weights.length; at++) {
    const weight = weights[at] ?? 0;
    const x = a[at] ?? 0;
    const y = b[at] ?? 0;
    total += weight;
    sumA += weight * x;
    sumB += weight * y;
    sumAA += weight * x * x;
    sumBB += weight * y * y;
    sumAB += weight * x * y;
  }
  const meanA = sumA / total;
  const meanB = sumB / total;
  return {
    meanA,
    meanB,
    varianceA: Math.max(0, sumAA / total - meanA ** 2),
    varianceB: Math.max(0, sumBB / total - meanB ** 2),
    covariance: sumAB / total - meanA * meanB,
  };
}

/**
 * A similarity from -1 to 1. It is like normalised correlation, except that contrast must agree
 * too, so a faint ghost of the shape scores low.
 */
export function similarity({ varianceA, varianceB, covariance }: Moments): number {
  return (2 * covariance) / (varianceA + varianceB + 1e-3);
}
