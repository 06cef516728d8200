import { hashKey } from '@tanstack/react-query'
import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import { NO_CONTENT } from '@/lib/content/diff/compare-content'
import { contentSchema, toContent, type Content, type LocaleContent } from '@/lib/content/documents/content'

const text = z.string()

export const draftSchema = z.object({
  /** Lasts from the first keystroke until the text is saved or discarded. Earlier releases stored none. */
  id: text.default(() => uuid()),
  /** The version that the text was started from. Null for a new document. */
  base: z.object({ versionId: text, versionNumber: z.number() }).nullable(),
  content: contentSchema,
  /**
   * The set. A saved document's draft has it only once it is chosen here, so that a colleague's change of set is
   * otherwise kept.
   */
  set: text.optional(),
  /** The collection that a new document is saved in. */
  collection: text.optional(),
  /** The text was typed at another stop, so a base that differs is nobody's save. */
  moved: z.boolean().optional(),
})

/** Unsaved work, which lives in the browser until its author saves it. */
export type Draft = z.output<typeof draftSchema>

/** Every attempt to save one draft over one version has the same key, so at most one of them is saved. */
export function idempotencyKeyOf({ id, base }: Draft): string {
  return `${id} ${base?.versionId ?? 'new'}`
}

export const EMPTY_LOCALE: LocaleContent = { title: '', summary: null, body: '', fields: {} }

export function emptyContent(locale: string): Content {
  return { ...NO_CONTENT, locales: { [locale]: EMPTY_LOCALE } }
}

const same = (a: unknown, b: unknown): boolean => hashKey([a]) === hashKey([b])

export function isSameContent(a: Content, b: Content): boolean {
  return same(toContent(a), toContent(b))
}

export function withLocale(content: Content, locale: string, value: LocaleContent | undefined): Content {
  const entries = Object.entries({ ...content.locales, [locale]: value })
  return { ...content, locales: Object.fromEntries(entries.flatMap(([tag, each]) => (each ? [[tag, each]] : []))) }
}
