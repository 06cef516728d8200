/** A public address, taken apart. */
export interface Target {
  /** As it was sent. */
  path: string
  slug: string
  /** What follows the workspace's slug, decoded. */
  segments: string[]
  query: Record<string, string>
}

/** A target with only these parameters, so that a link with a tracker's own shares the answer, and its key. */
export function withOnly(names: string[], { path, query }: Target): { key: string; query: Record<string, string> } {
  const kept = names.flatMap((name) => (query[name] === undefined ? [] : [[name, query[name]]]))
  return {
    key: kept.length > 0 ? `${path}?${new URLSearchParams(kept)}` : path,
    query: Object.fromEntries(kept) as Record<string, string>,
  }
}
