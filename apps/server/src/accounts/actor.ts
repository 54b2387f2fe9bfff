/** Who did something. `key` tells apart two of one name. */
export interface Actor {
  readonly key: string;
  readonly name: string;
}
