/**
 * @param {number[]} values
 * @param {number} share
 */
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
export const median = (/** @type {number[]} */ values) => percentile(values, 0.5);

export async function timed(/** @type {() => unknown} */ work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const ms = (/** @type {number} */ value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const megabytes = (/** @type {number} */ bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/**
 * Prints one figure beside its target. A miss makes the benchmark fail.
 * @param {string} what
 * @param {number} ratio
 * @param {{ atMost: number } | { atLeast: number }} target
 * @param {string} measured
 */
export function report(what, ratio, target, measured) {
  const met = "atMost" in target ? ratio <= target.atMost : ratio >= target.atLeast;
  const bound = "atMost" in target ? `at most ${Number(target.atMost.toFixed(1))}` : `at least ${target.atLeast}`;
  console.log(`${met ? "met   " : "MISSED"} ${what}: ${ratio.toFixed(2)} times (${bound}). ${measured}`);
  if (!met) process.exitCode = 1;
}
