import type { LocalesInput } from './content-schema'

export interface LocaleContent {
  title: string
  summary: string | null
  /** Markdown. */
  body: string
  fields: Record<string, unknown>
}

/** All that a reader gets of a version. */
export interface Content {
  path: string
  byline: string | null
  leadImage: string | null
  locales: Record<string, LocaleContent>
}

interface ContentInput {
  path: string
  byline?: string | null
  leadImage?: string | null
  locales: LocalesInput
}

/** Content exactly as it reads back from the database, so that two can be compared. */
export function toContent({ path, byline, leadImage, locales }: ContentInput): Content {
  const entries = Object.entries(locales).map(([locale, { title, summary, body, fields = {} }]) => {
    const stored = JSON.parse(JSON.stringify(fields)) as LocaleContent['fields']
    return [locale, { title, summary: summary || null, body, fields: stored }] as const
  })
  return { path, byline: byline || null, leadImage: leadImage || null, locales: Object.fromEntries(entries) }
}
