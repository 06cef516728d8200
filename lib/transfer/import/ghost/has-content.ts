import type { Row } from './parse-export'

const SIGNS = {
  /** Any node but those of an empty document. */
  lexical: /"type":\s*"(?!(?:root|paragraph|linebreak)")/,
  /** A run of text, an image section, or a card that has some value beside its own name. */
  mobiledoc: /\],\s*\d+,\s*"[^"]|\[2,\s*"|"(?!(?:version|ghostVersion|cardName)")\w+":\s*"[^"]/,
  markdown: /\S/,
  plaintext: /\S/,
}

/** Ghost stores no HTML for a post that is empty, and migration tools leave it out of one that is not. */
export function hasContent(post: Row): boolean {
  return Object.entries(SIGNS).some(([column, sign]) => {
    const value = post[column] ?? ''
    return sign.test(typeof value === 'string' ? value : JSON.stringify(value))
  })
}
