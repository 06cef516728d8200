const LANGUAGES = ['en', 'en-GB', 'de', 'de-AT', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb', 'pl']

const keyOf = (word: string): string =>
  word
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}.]/gu, '')

/**
 * The names of the months or weekdays in `dates`, numbered from 1. A day is formatted beside each, because some
 * languages inflect a month after one.
 */
function namesOf(part: 'month' | 'weekday', dates: number[]): [string, number][] {
  return LANGUAGES.flatMap((language) =>
    (['long', 'short'] as const).flatMap((width) => {
      const format = new Intl.DateTimeFormat(language, { [part]: width, day: 'numeric', timeZone: 'UTC' })
      return dates.map((date, index): [string, number] => [
        keyOf(format.formatToParts(date).find(({ type }) => type === part)?.value ?? ''),
        index + 1,
      ])
    }),
  )
}

let months: Map<string, number> | undefined
let weekdays: Set<string> | undefined

/** The number of a month, from 1. */
export function monthNamed(word: string): number | undefined {
  const dates = (): number[] => Array.from({ length: 12 }, (_, month) => Date.UTC(2027, month))
  // Excel and Windows shorten März in their own way.
  months ??= new Map([...namesOf('month', dates()), ['mrz', 3]])
  return months.get(keyOf(word))
}

export function isWeekday(word: string): boolean {
  const dates = (): number[] => Array.from({ length: 7 }, (_, day) => Date.UTC(2027, 0, day + 1))
  weekdays ??= new Set([...namesOf('weekday', dates()).map(([name]) => name), 'tues', 'weds', 'thur', 'thurs'])
  return weekdays.has(keyOf(word))
}
