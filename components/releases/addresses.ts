export function releasesHref(workspace: string): string {
  return `/w/${workspace}/releases`
}

export function releaseHref(workspace: string, id: string): string {
  return `${releasesHref(workspace)}/${id}`
}

/** The editor, on a release's version of a page. */
export function itemHref(workspace: string, releaseId: string, documentId: string): string {
  return `/w/${workspace}/documents/${documentId}?release=${releaseId}`
}
