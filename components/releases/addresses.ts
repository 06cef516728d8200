export function releaseHref(workspace: string, id: string): string {
  return `/w/${workspace}/releases/${id}`
}
