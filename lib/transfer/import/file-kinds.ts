export const MARKDOWN_FILE = /\.(md|markdown|mdx|mdown|mkd|mkdn)$/i

export const IMAGE_FILE = /\.(png|jpe?g|gif|webp|avif)$/i

/** The file that marks a zip as one of Presstime's own exports. */
export const MANIFEST = 'presstime.json'

/** Hidden folders, packages, and what Jekyll or macOS generates. */
export function isIgnoredFolder(name: string): boolean {
  return /^(\.[^.]|(node_modules|__MACOSX|_site)$)/.test(name)
}

export function isIgnored(path: string): boolean {
  return path.split('/').some(isIgnoredFolder)
}
