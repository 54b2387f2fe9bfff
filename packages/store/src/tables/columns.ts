import type { Generated } from "kysely";

export type Flag = 0 | 1;

export interface Numbered {
  id: Generated<number>;
}
export interface InProject extends Numbered {
  projectId: number;
}
