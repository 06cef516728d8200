import type { TreeEntry } from 'isomorphic-git'
import { z } from 'zod'
import { BuiltSiteError } from './driver'
import { readText, type GitStore } from './git/trees'

/** A manifest's `edition`. It goes up when earlier files hold what readers must not get: 1 had comments and images' metadata. */
export const FILES_EDITION = 2

const manifestSchema = z.object({
  format: z.literal(1),
  edition: z.int().default(1),
  workspaceId: z.string(),
  layout: z.string(),
  /** By document id. An image is listed under every page that uses it. */
  pages: z.record(z.string(), z.object({ versionId: z.string(), publishedAt: z.string(), files: z.array(z.string()) })),
})

/** What Presstime has written to a repository, kept in it. No other file there is Presstime's to change. */
export type Manifest = z.output<typeof manifestSchema>

export function emptyManifest(workspaceId: string): Manifest {
  return { format: 1, edition: FILES_EDITION, workspaceId, layout: '', pages: {} }
}

export function manifestPath(contentDir: string, slug: string): string {
  return `${contentDir}/.presstime/${slug}.json`
}

/** The manifest at `path`, or else the one that the workspace left in an earlier `contentDir`. */
export async function findManifest(
  store: GitStore,
  tree: Map<string, TreeEntry>,
  path: string,
  workspaceId: string,
): Promise<{ path: string; manifest: Manifest }> {
  const listed = tree.get(path)
  if (listed) return { path, manifest: parseManifest(await readText(store, listed.oid), path) }
  const ending = path.slice(path.lastIndexOf('/.presstime/'))
  for (const [other, { oid, type }] of tree) {
    if (type !== 'blob' || !other.endsWith(ending)) continue
    const manifest = parseManifest(await readText(store, oid), other)
    if (manifest.workspaceId === workspaceId) return { path: other, manifest }
  }
  return { path, manifest: emptyManifest(workspaceId) }
}

function parseManifest(text: string, path: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(text))
  } catch (cause) {
    throw new BuiltSiteError(`${path} is not as Presstime wrote it. Restore it from the repository's history.`, {
      cause,
    })
  }
}

/** Writes a manifest with a line for each page, so that a commit's diff is short. */
export function manifestText({ pages, ...head }: Manifest): string {
  const lines = Object.keys(pages)
    .sort()
    .map((id) => `${JSON.stringify(id)}:${JSON.stringify(pages[id])}`)
  return `${JSON.stringify(head).slice(0, -1)},"pages":{\n${lines.join(',\n')}\n}}\n`
}
