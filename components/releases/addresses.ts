export function releasesHref(workspace: string): string {
  return `/w/${workspace}/releases`
}

export function releaseHref(workspace: string, id: string): string {
  return `${releasesHref(workspace)}/${id}`
}
