import { z } from 'zod'
import type { LocalesInput } from './content-schema'

const localeContentSchema = z
  .object({
    title: z.string(),
    summary: z.string().nullable(),
    body: z.string().describe('Markdown'),
    fields: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'LocaleContent' })

export type LocaleContent = z.output<typeof localeContentSchema>

/** All that a reader gets of a version. */
export const contentSchema = z.object({
  path: z.string(),
  byline: z.string().nullable(),
  leadImage: z.string().nullable(),
  locales: z.record(z.string(), localeContentSchema),
})

export type Content = z.output<typeof contentSchema>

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

/** About how many characters of text a version has. */
export function lengthOf({ locales }: Pick<Content, 'locales'>): number {
  return Object.values(locales).reduce((sum, { body, ...rest }) => sum + body.length + JSON.stringify(rest).length, 0)
}
