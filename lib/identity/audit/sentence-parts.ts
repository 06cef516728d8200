import { formatWithZone } from '@/lib/platform/time/format'
import type { AuditView } from './list-audit'

/** Plain words, or a name that someone wrote, which may lead to its document, deployment or release. */
export type SentencePart = string | { text: string; documentId?: string; deploymentId?: string; releaseId?: string }

/** Text with names in it: say`added ${name}`. A slot that is false or empty adds nothing. */
export function say(words: TemplateStringsArray, ...slots: (SentencePart | SentencePart[] | false)[]): SentencePart[] {
  return words.flatMap((word, index) => [word, slots[index] || []].flat()).filter(Boolean)
}

export function plainText(parts: SentencePart[]): string {
  return parts.map((part) => (typeof part === 'string' ? part : part.text)).join('')
}

/** What a sentence is made from. A key is a path into the details, such as `scheduledBy.name`. */
export interface AuditFacts {
  document: SentencePart
  /** A link to the row's deployment, in these words. */
  deployment: (words: string) => SentencePart
  /** The name of the row's release, from this detail, which leads to it while it exists. */
  release: (key?: string) => SentencePart
  has: (key: string) => boolean
  flag: (key: string) => boolean
  /** A detail as text, or empty if the event lacks it. */
  text: (key: string) => string
  name: (key: string) => SentencePart
  time: (key: string) => string
}

/** Reads an event's details. One that an earlier release wrote may lack any detail, so none of the readers throws. */
export function factsOf(row: AuditView & { releaseExists?: boolean }, zone: string): AuditFacts {
  const { documentId, documentTitle, documentExists, releaseExists, details } = row
  const read = (key: string): unknown =>
    key.split('.').reduce<unknown>((value, step) => (Object(value) as Record<string, unknown>)[step], details)

  function text(key: string): string {
    const value = read(key)
    if (Array.isArray(value)) return value.join(', ')
    return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
  }

  return {
    document: { text: `“${documentTitle ?? ''}”`, documentId: (documentExists && documentId) || undefined },
    deployment: (words) => ({ text: words, deploymentId: text('deploymentId') || undefined }),
    release: (key = 'name') => ({
      text: text(key) || '(unknown)',
      releaseId: (releaseExists && text('releaseId')) || undefined,
    }),
    has: (key) => read(key) !== undefined,
    flag: (key) => read(key) === true,
    text,
    name: (key) => ({ text: text(key) || '(unknown)' }),
    time: (key) => (text(key) ? formatWithZone(text(key), zone) : 'an unknown time'),
  }
}
