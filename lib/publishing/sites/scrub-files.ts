import type { Content } from '@/lib/content/documents/content'
import { imageTypeOf } from '@/lib/content/images/image-type'
import { stripMetadata } from '@/lib/content/images/strip-metadata'
import { withoutComments } from '@/lib/content/markdown/without-comments'
import { readBlob, readText, writeBlob, type GitStore } from './git/trees'

/**
 * The blob of a page that an earlier release wrote, without its comments. It is mended rather than written again,
 * which would undo whatever has been pushed to it since.
 */
export async function scrubPage(store: GitStore, oid: string, { locales }: Pick<Content, 'locales'>): Promise<string> {
  if (Object.values(locales).every(({ body }) => withoutComments(body) === body)) return oid
  const text = await readText(store, oid)
  const [frontMatter = ''] = /^---\r?\n[^]*?\n---\r?\n/.exec(text) ?? []
  return writeBlob(store, frontMatter + withoutComments(text.slice(frontMatter.length)))
}

/** The blob of an image that an earlier release wrote, without its metadata. A file that is no image by now, such as a pointer of Git LFS, stays. */
export async function scrubImage(store: GitStore, oid: string): Promise<string> {
  const bytes = await readBlob(store, oid)
  return imageTypeOf(bytes) ? writeBlob(store, stripMetadata(bytes) ?? '') : oid
}
