import { createParser, parseAsString, parseAsStringLiteral } from 'nuqs/server'
import { instantSchema } from '@/lib/platform/schemas'
import { daySchema } from '@/lib/platform/time/days'
import { VIEWS } from './period'

const parseAsDay = createParser({ parse: (text) => daySchema.safeParse(text).data ?? null, serialize: String })
const parseAsInstant = createParser({ parse: (text) => instantSchema.safeParse(text).data ?? null, serialize: String })

/** Which days the calendar shows. With no view, the window's width chooses one. With no date, it is today. */
export const VIEW_PARAMS = { view: parseAsStringLiteral(VIEWS), date: parseAsDay }

/** What is open: a day, and over it an entry, under the name of its type. */
export const DIALOG_PARAMS = {
  day: parseAsDay,
  slot: parseAsInstant,
  release: parseAsString,
  deployment: parseAsString,
  deliverable: parseAsString,
}
