import type { UploadQuery } from "@driftsift/contract";

export interface Upload {
  readonly project: string;
  /** Gone once it has been read. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly declared: UploadQuery;
  readonly tokenId: number | null;
  readonly actor: string;
  /** For links. */
  readonly origin: string;
}
