import { z } from 'zod'
import { SiteError } from './driver'

const manifestSchema = z.object({
  format: z.literal(1),
  layout: z.string(),
  /** By document id. An image is listed under every page that uses it. */
  pages: z.record(z.string(), z.object({ versionId: z.string(), publishedAt: z.string(), files: z.array(z.string()) })),
})

/** What Presstime has written to a repository, kept in it. No other file there is Presstime's to change. */
export type Manifest = z.output<typeof manifestSchema>

export const EMPTY_MANIFEST: Manifest = { format: 1, layout: '', pages: {} }

export function manifestPath(contentDir: string, slug: string): string {
  return `${contentDir}/.presstime/${slug}.json`
}

export function parseManifest(text: string, path: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(text))
  } catch (cause) {
    throw new SiteError(`${path} is not as Presstime wrote it. Restore it from the repository's history.`, { cause })
  }
}

/** A line for each page, so that a commit's diff is short. */
export function manifestText({ pages, ...head }: Manifest): string {
  const lines = Object.keys(pages)
    .sort()
    .map((id) => `${JSON.stringify(id)}:${JSON.stringify(pages[id])}`)
  return `${JSON.stringify(head).slice(0, -1)},"pages":{\n${lines.join(',\n')}\n}}\n`
}
