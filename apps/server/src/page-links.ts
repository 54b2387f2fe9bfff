/** Where the dashboard shows each thing. */
export const projectUrl = (origin: string, project: string) => `${origin}/projects/${project}`;
export const runUrl = (origin: string, project: string, id: string) => `${projectUrl(origin, project)}/runs/${id}`;
export const planUrl = (origin: string, project: string, id: string) => `${projectUrl(origin, project)}/plans/${id}`;
export const gitStatusUrl = (origin: string, project: string) => `${projectUrl(origin, project)}/git-status`;
export const findingUrl = (origin: string, project: string, id: string) =>
  `${projectUrl(origin, project)}/review?finding=${id}`;
/** A browser never sends the fragment, so the secret stays out of a proxy's log. */
export const joinUrl = (origin: string, secret: string) => `${origin}/join#${secret}`;
