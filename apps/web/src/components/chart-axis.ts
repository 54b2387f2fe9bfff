export const axis = { tick: { fill: "var(--dim)", fontSize: 11 }, tickLine: false, axisLine: false };
