export const minute = 60_000;
export const hour = 60 * minute;
export const day = 24 * hour;

export const now = () => new Date().toISOString();
export const fromNow = (ms: number) => new Date(Date.now() + ms).toISOString();
export const shifted = (time: string, ms: number) => new Date(Date.parse(time) + ms).toISOString();
export const between = (from: string, to: string) => Date.parse(to) - Date.parse(from);
/** For text that is read where the reader's zone is unknown. */
export const inUtc = (time: string) => `${time.slice(0, 16).replace("T", " ")} UTC`;
