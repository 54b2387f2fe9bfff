import type { Sent, UploadAnswer } from "@driftsift/contract";
import { refusal, sameSiteHeader, unreachable, urlOf } from "./client.ts";

const route = "POST /projects/:project/runs";

/** `fetch` cannot report how much of a body has been sent. */
export async function uploadFile(
  project: string,
  file: Blob,
  query: Sent<typeof route, "query">,
  onProgress: (share: number) => void,
): Promise<UploadAnswer> {
  const request = new XMLHttpRequest();
  request.open("POST", urlOf(route, { params: { project }, query }));
  request.setRequestHeader(...sameSiteHeader);
  request.setRequestHeader("content-type", "application/octet-stream");
  request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1);
  await new Promise((resolve, reject) => {
    request.onload = resolve;
    request.onerror = () => reject(unreachable());
    request.send(file);
  });
  if (request.status >= 300) throw refusal(request.status, request.responseText);
  return JSON.parse(request.responseText);
}
