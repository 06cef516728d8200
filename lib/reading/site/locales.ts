import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { sql, type Sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { clockReading } from '@/lib/platform/time/wall-time'

export const localeQuerySchema = z.object({
  locale: z
    .string()
    .regex(/^[a-z0-9-]{1,100}$/i, 'Use a language tag, such as "en" or "pt-BR".')
    .optional(),
})

/**
 * A version's locales and their fields. The limit cuts nothing off. Without it, a planner with no statistics expects
 * hundreds of rows per version and compiles the statement, which took 110 ms for an index page.
 */
export function localesOf(versionId: Sql): Sql {
  return sql`(
    SELECT locale, fields FROM version_locales WHERE version_id = ${versionId} ORDER BY locale LIMIT ${LIMITS.locales})`
}

interface Language {
  /** The language's name for itself. */
  name: string
  direction: 'ltr' | 'rtl'
  /** The locale as Open Graph writes it: `pt_BR`. */
  territorial: string
  formatDate: (instant: string) => string
}

const RIGHT_TO_LEFT = new Set(['Adlm', 'Arab', 'Aran', 'Hebr', 'Mand', 'Nkoo', 'Rohg', 'Samr', 'Syrc', 'Thaa'])

/** Making Intl's formatters costs far more than using them. */
const languages = new LRUCache<string, Language>({ max: 500 })

export function languageOf(locale: string, timeZone: string): Language {
  const key = `${locale} ${timeZone}`
  const language = languages.get(key) ?? describe(locale, timeZone)
  languages.set(key, language)
  return language
}

function describe(locale: string, timeZone: string): Language {
  const known = parseLocale(locale)
  const { language, script = '', region } = known.maximize()
  // English is the fallback, or a language that Intl lacks would get the host's.
  const tags = [known.baseName, 'en']
  const dates = new Intl.DateTimeFormat(tags, { dateStyle: 'long', timeZone: 'UTC' })
  return {
    name: new Intl.DisplayNames(tags, { type: 'language' }).of(known.baseName) ?? locale,
    direction: RIGHT_TO_LEFT.has(script) ? 'rtl' : 'ltr',
    territorial: region ? `${language}_${region}` : language,
    formatDate: (instant) => dates.format(clockReading(instant, timeZone)),
  }
}

/** A tag that Intl refuses, such as `zh-yue`, is taken as its language alone. */
function parseLocale(locale: string): Intl.Locale {
  try {
    return new Intl.Locale(locale)
  } catch {
    return new Intl.Locale(locale.replace(/-.*/, ''))
  }
}
