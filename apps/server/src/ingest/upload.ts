import type { UploadQuery } from "@driftsift/contract";

export interface Upload {
  readonly project: string;
  /** Gone once it has been read. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly contentType: string;
  readonly declared: UploadQuery;
  /** The names in the query, known or not. */
  readonly parameters: readonly string[];
  readonly tokenId: number | null;
  readonly actor: string;
  /** For links. */
  readonly origin: string;
}
