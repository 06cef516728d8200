import { createHash } from 'node:crypto'

/** A file's name holds 255 bytes, and the locale and the extension need some. */
const LONGEST_NAME_BYTES = 200

/** Folder names that would pass for a page's file, or for `.git` on some file system. */
const UNSAFE_FOLDER = /\.md$|^git~\d|^[\u200c\u200d]/i

/** Page names that would pass for another page's translation, or stand for their whole folder in Hugo. */
const UNSAFE_PAGE = /\.[a-z]{2,3}(-\w+)*$|^_?index(\.|$)/i

export interface PagePlace {
  collection: string
  path: string
  /** Null for the workspace's default. */
  locale: string | null
}

/**
 * `news/guides/install.md`, or `news/guides/install.fr.md`, below the content folder. A part that cannot be a name as it
 * is gets a plain one, and then the page is given its `address` outright, unless no folder could have that name either.
 */
export function fileOf({ collection, path, locale }: PagePlace): { file: string; address?: string } {
  const parts = path.split('/')
  const tooLong = (part: string): boolean => Buffer.byteLength(part) > LONGEST_NAME_BYTES
  const unsafe = (part: string, index: number): boolean =>
    tooLong(part) || UNSAFE_FOLDER.test(part) || (index === parts.length - 1 && UNSAFE_PAGE.test(part))
  const names = parts.map((part, index) => (unsafe(part, index) ? plainName(part) : part))

  const file = `${collection}/${names.join('/')}${locale ? `.${locale}` : ''}.md`
  if (!parts.some(unsafe) || parts.some(tooLong)) return { file }
  return { file, address: `${locale ? `/${locale.toLowerCase()}` : ''}/${collection}/${path}/` }
}

function plainName(part: string): string {
  const start = [...part.replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, 40).join('')
  return `${start}--${createHash('sha256').update(part).digest('hex').slice(0, 10)}`
}
